#!/bin/sh
# "at-boot.sh on" has the user's cron run the keep.sh of this folder after a reboot, and "off" takes that back.
# Every other line of the crontab stays as it is.
set -e
cd "$(dirname "$0")"
read -r id _ < daemon
# The daemons of one host start side by side.
mkdir -p "$HOME/.snr"
exec 8>> "$HOME/.snr/crontab.lock"
flock 8
if ! old=$(crontab -l 2> /dev/null); then
    # A crontab that exists and cannot be read must not be replaced.
    LC_ALL=C crontab -l 2>&1 | grep -q -e '^no crontab for' -e 'No such file'
fi
{
    printf '%s' "$old" | sed "/ # SNR_DAEMON=$id\$/d" | awk 1
    if [ "$1" = on ]; then
        # Cron reads % as the end of the command.
        printf '%s\n' "$PWD/keep.sh" | sed "s/'/'\"'\"'/g; s/%/\\\\%/g; s/.*/@reboot sh '&' # SNR_DAEMON=$id/"
    fi
} | crontab -

#!/bin/sh
# claim-ports.sh ADDRESS FOLDER PORT... claims the ports for the daemon in the folder, or prints one that another has.
# A daemon does not listen while it starts or restarts, so a free port may still be spoken for.
address=$1 folder=$2
shift 2
# Without a home to write to, only the listeners count.
mkdir -p "$HOME/.snr/ports" && cd "$HOME/.snr/ports" && [ -w . ] || exit 0
exec 8>> lock
flock 8
# A daemon's name begins with its placement's, up to the first hyphen.
placement() {
    set -- "${1##*/}"
    printf '%s' "${1%%-*}"
}
claimed() {
    [ -f "$1" ] && IFS= read -r owner < "$1" || return 1
    ended=
    # A job's driver has a folder for each submission.
    for daemon in "$owner" "$owner"-*; do
        if [ -e "$daemon/stopped" ]; then ended=yes; elif [ -e "$daemon/keep.sh" ]; then return 0; fi
    done
    # One that is yet to start has some minutes, unless its own placement has come to other plans.
    [ -z "$ended" ] && [ "$(placement "$owner")" != "$(placement "$folder")" ] &&
        [ $(($(date +%s) - $(stat -c %Y "$1"))) -lt 600 ]
}
for port; do
    if claimed "$address-$port"; then echo "$port" && exit; fi
done
for port; do
    printf '%s\n' "$folder" > "$address-$port"
done

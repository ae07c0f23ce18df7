#!/bin/sh
# Keeps the run.sh of this folder running. Calling it again does nothing, so it also serves after a reboot.
# The file "daemon" gives the daemon's id, its tries in a row (0 for no limit), the seconds that it may run
# without a witness, and the file of its witnesses.
cd "$(dirname "$0")" || exit
read -r id tries patience witnesses < daemon

if [ "$1" != loop ]; then
    exec 9>> lock
    if flock -n 9 && [ ! -e stopped ] && [ ! -e status ]; then
        SNR_DAEMON=$id setsid sh keep.sh loop >> out.log 2>&1 < /dev/null &
    fi
    exit 0
fi

# shellcheck source=/dev/null
. ./environment
now() {
    cut -d. -f1 /proc/uptime
}

# Before SNR gives a job to another master, it stops the witnesses. So while one listens, there is no other copy.
witnessed() {
    [ -s "$witnesses" ] || return 0
    while read -r address port; do
        # shellcheck disable=SC2016
        if timeout 2 bash -c ': < "/dev/tcp/$0/$1"' "$address" "$port" 2> /dev/null; then return 0; fi
    done < "$witnesses"
    return 1
}

if [ -n "$witnesses" ]; then
    (
        heard=$(now)
        while sleep 3 && [ ! -e status ]; do
            if witnessed; then
                heard=$(now)
            elif [ $(($(now) - heard)) -ge "$patience" ]; then
                : > cut-off
                grep -lsxzF "SNR_RUN=$id" /proc/[0-9]*/environ | cut -d/ -f3 | xargs -r kill -s KILL
            fi
        done
    ) 9>&- &
fi

crashes=0
rm -f crashed pid
while [ ! -e stopped ]; do
    until witnessed; do
        : > cut-off
        sleep 1
    done
    rm -f cut-off
    began=$(now)
    SNR_RUN=$id sh run.sh &
    echo $! > pid
    wait $!
    status=$?
    rm -f pid
    if [ -e cut-off ]; then continue; fi
    if [ $(($(now) - began)) -ge 120 ]; then crashes=0; fi
    crashes=$((crashes + 1))
    if [ "$tries" -gt 0 ] && { [ $status -eq 0 ] || [ $crashes -ge "$tries" ]; }; then
        echo $status > status
        exit
    fi
    echo "$crashes $status $(date +%s)" > crashed
    sleep $((crashes == 1 ? 0 : crashes < 6 ? 1 << (crashes - 1) : 30))
done

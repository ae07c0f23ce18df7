#!/bin/sh
# Runs `flink run` on job.jar in a folder, prints the file named outline that this writes, and deletes the folder.
# The arguments are the folder, Flink's home, Java's home or nothing, the seconds to wait, and those of `flink run`.
folder=$1 flink=$2/bin/flink seconds=$4
trap 'rm -rf "$folder"' EXIT
trap 'exit 1' HUP INT PIPE TERM
if [ -n "$3" ]; then export JAVA_HOME="$3"; fi
shift 4
cd "$folder" || exit
export LC_ALL=C.UTF-8 FLINK_LOG_DIR="$folder"
# The process ends before the optimising compiler pays.
export JVM_ARGS="-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=$folder"
timeout "$seconds" "$flink" run -d "$@" < /dev/null > said 2>&1
status=$?
if [ -s outline ]; then
    echo
    cat outline
elif [ $status = 124 ]; then
    echo "the job's main method did not reach execute in $seconds s" >&2
    exit 1
else
    echo "Flink could not read the job:" >&2
    grep -avE '^[[:space:]]*(at |\.\.\. |$)' said | tail -n 8 | cut -c 1-300 >&2
    exit 1
fi

#!/usr/bin/env bash
# Types into Helix ($1) through a private tmux server and reads its screen, in a copy of ./workspace.
set -euo pipefail

terminal() { tmux -S "$HOME/tmux.socket" "$@"; }
press() { terminal send-keys "$@"; }
shows() { grep -qE -- "$1" <<<"$(terminal capture-pane -p)"; }
lacks() { ! shows "$1"; }

eventually() {
    local deadline=$((SECONDS + 30))
    until "$@"; do
        if ((SECONDS > deadline)); then
            terminal capture-pane -p
            echo "FAIL  timed out waiting until the screen $*"
            exit 1
        fi
        sleep 0.1
    done
}

"$1" --version
terminal new-session -d -x 160 -y 50 "$1"
trap 'terminal kill-server' EXIT
eventually shows NOR

files=(billing/application.yml clients/consumer.properties clients/client.config)
for file in "${files[@]}"; do
    press ":open $file" Enter
    eventually shows "$file.*● 1"
    press "]d"
    eventually shows poll-budget-tight
    press Space k
    eventually shows "Kafka's default|[Dd]efault"
    press Space a
    eventually shows "max.poll.records.* 375"
    press Enter
    eventually shows "records(: |=)375"
    eventually lacks "●"
    echo "ok    warning, hover, quick fix and all-clear in $file"
done
echo "helix: ${#files[@]} passed, 0 failed"

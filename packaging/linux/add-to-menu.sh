#!/bin/sh
# Puts this copy of Timekeeper in your applications menu. With --remove, takes it out again.
set -eu
app=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=applications/timekeeper.desktop
files="$entry icons/hicolor/scalable/apps/timekeeper.svg metainfo/local.timekeeper.timekeeper.metainfo.xml"

case "$*" in
"")
    for file in $files; do
        install -D -m 644 "$app/share/$file" "$share/$file"
    done
    # A desktop entry escapes a path twice: as an argument, and then as a string.
    program=$(printf '%s' "$app/timekeeper" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    {
        grep -v '^Exec=' "$app/share/$entry"
        printf 'Exec="%s"\n' "$program"
    } >"$share/$entry"
    echo "Timekeeper is in your applications menu. If you move this folder, run this again."
    ;;
--remove)
    for file in $files; do
        rm -f "$share/$file"
    done
    echo "Timekeeper is out of your applications menu. Your campaigns are untouched."
    ;;
*)
    echo "Usage: $0 [--remove]" >&2
    exit 2
    ;;
esac

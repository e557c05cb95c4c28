#!/usr/bin/env bash
# Runs pytest on Windows Python under Wine, with these arguments. It needs wine and micromamba.
# Everything is installed in a temporary folder, which is removed at the end.
set -euo pipefail
cd "$(dirname "$0")/.."
type wine wineserver micromamba >/dev/null

top=$(mktemp -d)
user=()
# `grade` ends whole trees of processes, so Wine never gets root's rights.
if [ "$(id -u)" = 0 ]; then
  user=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups --no-new-privs)
fi

unprivileged() {
  # NumPy crashes on Wine's own ucrtbase.dll, so Python's copy comes first.
  "${user[@]}" env -i PATH="$PATH" HOME="$top/home" LANG=C.UTF-8 PYTHONPATH="Z:$top/checkout" \
    WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase=n,b" "$@"
}

clean_up() {
  unprivileged wineserver --kill || true # only the server of that HOME, which may have ended
  rm -rf "$top"
}
trap clean_up EXIT

mkdir "$top/home" "$top/checkout"
git ls-files -z --cached --others --exclude-standard | tar -c --null -T - | tar -x -C "$top/checkout"
cd "$top/checkout"

# Files are copied and not linked, so that their new owner gets no rights in the caches.
create=(micromamba create --yes --quiet --always-copy --channel conda-forge)
"${create[@]}" --prefix "$top/tools" python=3.11 uv
CONDA_OVERRIDE_WIN=10 "${create[@]}" --prefix "$top/python" --platform win-64 python=3.11
rm -rf "$top/python/lib" # Wine could take it for Lib, which has the standard library

# A newer rpds-py needs bcryptprimitives.dll, which Wine 8 lacks.
"$top/tools/bin/uv" pip install --quiet --link-mode copy --python "$top/tools/bin/python" \
  --python-platform x86_64-pc-windows-msvc --target "$top/python/Lib/site-packages" \
  ".[test]" pip "rpds-py==0.18.0"
mv "$top/python/Lib/site-packages/share/jupyter" "$top/python/share/"

if [ "$(id -u)" = 0 ]; then
  chown -R nobody "$top"
fi
unprivileged wine winecfg -v win10
# Under Wine, Python starts only with a pipe on each side.
echo | unprivileged wine "$top/python/python.exe" -u -m pytest "$@" 2>&1 | cat

#!/usr/bin/env bash
# Renders resources/icon.svg for each platform. Needs Debian's librsvg2-bin, icoutils and icnsutils.
set -euo pipefail
cd "$(dirname "$0")/../resources"
for size in 16 32 48 64 128 256 512; do
  rsvg-convert -w $size icon.svg -o icons/${size}x$size.png
done
icotool -c -o icon.ico icons/{16x16,32x32,48x48}.png --raw icons/256x256.png
png2icns icon.icns icons/{16x16,32x32,128x128,256x256,512x512}.png

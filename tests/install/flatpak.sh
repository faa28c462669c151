# The flatpak way of tests/install/check, which sets $root, $work, $id and $window_variables.
# shellcheck shell=bash disable=SC2154

# What the GNOME SDK has too. It lacks the headers of libxxhash and libpq, and so does this.
stand_in_packages=(
  bash dash coreutils sed grep findutils libc-bin build-essential pkg-config meson ninja-build gettext
  libgtk-4-dev libadwaita-1-dev libgtksourceview-5-dev libsqlite3-dev libpcre2-dev libarchive-dev libzstd-dev
  libgmp-dev libssl-dev libjson-glib-dev libxml2-dev libxml2-utils adwaita-icon-theme librsvg2-common
  fonts-cantarell desktop-file-utils tzdata iso-codes
)

# Installs this machine's own libraries and tools under the names of the GNOME runtime and SDK.
install_stand_in() {
  local name
  mkdir -p runtime/usr/etc runtime/files
  apt-cache depends --recurse --installed --important "${stand_in_packages[@]}" | grep '^[a-z]' |
    { xargs dpkg -L 2>/dev/null || true; } |
    sed -nE '\,^/usr/share/(doc|man|locale)/,d; s,^(/usr)?/((s?bin|lib(64|exec)?|include|share)/.*),\2,p' |
    sort -u | tar -C /usr --no-recursion --ignore-failed-read -cf - -T - | tar -C runtime/usr -xf -
  # Caches and links that no package owns.
  cp -a --parents /usr/share/{glib-2.0/schemas,mime} /usr/lib/*/gdk-pixbuf-2.0 runtime/
  cp -a /etc/{alternatives,fonts} runtime/usr/etc/
  ln -s gcc runtime/usr/bin/cc
  ostree init --repo=repo --mode=bare-user-only
  ostree config --repo=repo set core.fsync false
  for name in org.gnome.{Sdk,Platform}; do
    printf '[Runtime]\nname=%s\n' "$name" >runtime/metadata
    flatpak build-export --runtime --disable-fsync repo runtime "$1"
    flatpak install --user -y --noninteractive ./repo "$name//$1"
  done
}

build_flatpak() {
  local manifest=source/flatpak/$id.json sources=()
  [[ -z ${LOADGATE_FLATPAK_SOURCES:-} ]] || sources=(--extra-sources="$LOADGATE_FLATPAK_SOURCES" --disable-download)
  git clone -q "$root" source
  install_stand_in "$(sed -nE 's/.*"runtime-version": "(.*)".*/\1/p' "$manifest")"
  # The stand-in has no appstream-compose.
  sed -i '1a "appstream-compose": false,' "$manifest"
  for option in "${meson_options[@]}"; do
    sed -i "s|\"config-opts\": \\[|&\"$option\", |" "$manifest"
  done
  flatpak-builder --user --install --disable-rofiles-fuse "${sources[@]}" app "$manifest"
  rm -rf source app .flatpak-builder
}

in_sandbox() {
  dbus-run-session -- flatpak run --die-with-parent --cwd="$HOME/Documents/try" "${window_variables[@]/#/--env=}" "$@"
}

check_flatpak() {
  export HOME=$work/home FLATPAK_USER_DIR=$work/flatpak XDG_RUNTIME_DIR=$work/run
  unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME WAYLAND_DISPLAY
  mkdir -p "$HOME"/{.config,Documents/try} "$XDG_RUNTIME_DIR"
  echo "XDG_DOCUMENTS_DIR=\"$HOME/Documents\"" >"$HOME/.config/user-dirs.dirs"
  build_flatpak

  try_cli "$HOME/Documents/try" in_sandbox --command=loadgate-cli "$id"
  try_window e in_sandbox "$id" e.loadgate e-sample-data/providers-tuesday.csv
  touch "$HOME/private"
  in_sandbox --command=test "$id" ! -e "$HOME/private" || die "The sandbox shows the home folder."
}

# Shared with the app that `npm start` builds on macOS.
extends: file:main/cli/runtime/app-identity.json
directories:
  output: release
files:
  - dist
artifactName: ${name}-${version}-${os}-${arch}.${ext}
icon: dist/icons/app.png
npmRebuild: false

# Other programs open files of ours: the notification daemon its icons, Node dist/cli.js.
asar: false

electronFuses:
  # The `panelight` launcher and tmux's key bindings run dist/cli.js on the app's own Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false

mac:
  target:
    - { target: dmg, arch: [arm64, x64] }
    - { target: zip, arch: [arm64, x64] }
  extraResources:
    - { from: scripts/setup/packaged/panelight-macos, to: bin/panelight }
  icon: dist/icons/app.icns
  entitlements: scripts/entitlements.mac.plist
  entitlementsInherit: scripts/entitlements.mac.plist

linux:
  target: [AppImage, deb, tar.gz]
  maintainer: Panelight maintainers
  vendor: Panelight
  extraFiles:
    - { from: scripts/setup/packaged/panelight-linux, to: panelight }
    # For the tar.gz. The other two get theirs from electron-builder.
    - from: scripts/setup/packaged/panelight.desktop
      to: share/applications/app.panelight.Panelight.desktop
    - { from: assets/icons/app.svg, to: share/icons/hicolor/scalable/apps/panelight.svg }
  executableName: panelight-app
  category: Development
  syncDesktopName: true

deb:
  recommends: [tmux, xdotool]
  fpm: [scripts/setup/packaged/panelight-linux=/usr/bin/panelight]

win:
  target: [nsis]
  extraFiles:
    - { from: scripts/setup/packaged/panelight.cmd, to: bin/panelight.cmd }

appId: app.panelight.Panelight
productName: Panelight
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
  # tmux's key bindings run dist/cli.js on the app's own Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false

mac:
  target: [dmg, zip]
  category: public.app-category.developer-tools
  # Ad hoc: macOS shows no notification from an unsigned app. Override it to sign a release.
  identity: '-'
  entitlements: scripts/entitlements.mac.plist
  entitlementsInherit: scripts/entitlements.mac.plist
  extendInfo:
    LSUIElement: true
    NSAppleEventsUsageDescription: Panelight brings forward the terminal tab that shows an agent, and checks which tab is in front so that it does not notify you about it.

linux:
  target: [tar.gz]
  executableName: panelight-app
  category: Development
  syncDesktopName: true

win:
  target: [nsis]

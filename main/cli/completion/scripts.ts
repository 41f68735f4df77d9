// The scripts only pass the command line to "panelight complete", so they never go out of date.
// None of them evaluates what comes back, since an agent chooses its own title.

/** The exit code with which `complete` asks for the shell's own completion of files. */
export const WANTS_FILES = 3;

const BASH = `_panelight() {
  local found word
  COMPREPLY=()
  found=$(panelight complete bash -- "\${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null)
  if [ $? -eq ${WANTS_FILES} ]; then
    compopt -o default 2>/dev/null
    return
  fi
  while IFS= read -r word; do
    [ -n "$word" ] && COMPREPLY+=("$word")
  done <<<"$found"
}
# The bash 3.2 of macOS has no compopt, so it offers files whenever nothing else fits.
if type compopt >/dev/null 2>&1; then
  complete -F _panelight panelight
else
  complete -o default -F _panelight panelight
fi`;

const ZSH = `#compdef panelight
_panelight() {
  local found line
  local -a values labels
  found=$(panelight complete zsh -- "\${(@Q)words[2,CURRENT-1]}" "\${(Q)PREFIX}" 2>/dev/null)
  if (( $? == ${WANTS_FILES} )); then
    _files
    return
  fi
  for line in \${(f)found}; do
    values+=("\${line%%$'\\t'*}")
    labels+=("\${line/$'\\t'/  -- }")
  done
  compadd -l -d labels -a values
}
if [[ $funcstack[1] == _panelight ]]; then _panelight "$@"; else compdef _panelight panelight; fi`;

const FISH = `function __panelight_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct | string unescape)
    panelight complete fish -- $words[2..] "$current" 2>/dev/null
    test $status -eq ${WANTS_FILES}; and __fish_complete_path "$current"
end
complete -c panelight -f -a '(__panelight_complete)'`;

export const SCRIPTS = { bash: BASH, zsh: ZSH, fish: FISH };

export type Shell = keyof typeof SCRIPTS;

# Bash completion for clhunt. It reads clhunt's own --help, so it cannot fall behind.
_clhunt() {
  local word=${COMP_WORDS[COMP_CWORD]} command=() choices
  ((COMP_CWORD > 1)) && command+=("${COMP_WORDS[1]}")
  ((COMP_CWORD > 2)) && [[ ${COMP_WORDS[1]} == corpus ]] && command+=("${COMP_WORDS[2]}")
  choices=$("$1" "${command[@]}" --help 2> /dev/null)
  if [[ $word == -* ]]; then
    choices=$(sed -nE 's/^  (-h,)?(--[a-z-]+).*/\2/p' <<< "$choices")
  else
    choices=$(sed -nE '/^Subcommands:/,/^$/ s/^  ([a-z]+) .*/\1/p' <<< "$choices")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _clhunt clhunt

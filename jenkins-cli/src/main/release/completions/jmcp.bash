# Completion for bash. In ~/.bashrc: source /path/to/completions/jmcp.bash
_jmcp() {
  local IFS=$'\n' program=${1/#\~/$HOME}
  # shellcheck disable=SC2207 # bash 3, which macOS ships, has no mapfile.
  COMPREPLY=($("$program" __complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _jmcp jmcp

# shellcheck shell=bash

# Ends `command` with the action's paths.
add_paths() {
  local path
  command+=(--)
  while read -r path; do
    if [[ $path ]]; then command+=("$path"); fi
  done <<<"${INPUT_PATHS:-}"
}

# Adds to `command` those of the lint's arguments that say what to read.
add_input_arguments() {
  local - word takes_value=
  set -f
  for word in ${INPUT_ARGS:-}; do
    if [[ $takes_value ]]; then
      command+=("$word")
      takes_value=
      continue
    fi
    case $word in
      --base | --config | --platform) command+=("$word") && takes_value=1 ;;
      --base=* | --config=* | --platform=* | --standalone) command+=("$word") ;;
    esac
  done
}

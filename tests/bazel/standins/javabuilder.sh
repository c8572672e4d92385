#!/bin/bash
# Stand-in for Bazel's JavaBuilder: same command line, plain javac behind it.
# No Error Prone, strict deps, annotation processors or coverage. ../install fills in @JDK@.
set -euo pipefail
jdk='@JDK@'
export LC_CTYPE=C.UTF-8
args=()
for a in "$@"; do
  if [[ $a == @* ]]; then mapfile -t -O "${#args[@]}" args <"${a#@}"; else args+=("$a"); fi
done
tmp=$(mktemp -d); trap 'rm -rf "$tmp"' EXIT
mkdir "$tmp/classes" "$tmp/src" "$tmp/empty"
pack() { "$jdk/bin/jar" --create --file "$1" --date 2010-01-01T00:00:00Z -C "$2" .; }
flag='' out='' cp='' skip='' srcs=() opts=()
for a in "${args[@]}"; do
  if [[ $flag == --javacopts ]]; then
    case $skip$a in
      --) flag= ;;
      -source) skip='skip ' ;;
      'skip '*) skip= ;;
      -target) opts+=(--release) ;;
      -Xep*) ;;
      *) opts+=("$a") ;;
    esac
  elif [[ $a == --* ]]; then flag=$a
  else
    case $flag in
      --output) out=$a ;;
      --sources) srcs+=("$a") ;;
      --source_jars) unzip -qo "$a" -d "$tmp/src" ;;
      --classpath) cp+=$a: ;;
      --processors) echo "the stand-in JavaBuilder runs no annotation processors" >&2; exit 1 ;;
      --output_deps_proto | --output_manifest_proto) : >"$a" ;;
      --native_header_output | --generated_sources_output) pack "$a" "$tmp/empty" ;;
    esac
  fi
done
mapfile -t -O "${#srcs[@]}" srcs < <(find "$tmp/src" -name '*.java' | sort)
if ((${#srcs[@]})); then
  "$jdk/bin/javac" -encoding UTF-8 -proc:none -Xlint:-options "${opts[@]}" \
    -cp "$cp$tmp/empty" -d "$tmp/classes" "${srcs[@]}"
fi
pack "$out" "$tmp/classes"

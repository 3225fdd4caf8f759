# Completion for trebles. Bash splits --level=hard into three words, which are joined again here.
_trebles() {
    local word command= current= option= prefix= games= words=()
    for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
        if [[ ${#words[@]} -gt 0 && ( $word == = || $current == --*= ) ]]; then
            current+=$word
            words[${#words[@]} - 1]=$current
        else
            current=$word
            words+=("$word")
        fi
    done
    unset "words[${#words[@]} - 1]"
    for word in "${words[@]}"; do
        if [[ -n $option ]]; then
            option=
            continue
        fi
        case $word in
            @VALUED@) option=$word ;;
            -*) ;;
            *) if [[ -z $command ]]; then command=$word; else games+=" $word"; fi ;;
        esac
    done
    if [[ $current == --*=* ]]; then
        option=${current%%=*}
        current=${current#*=}
        [[ $COMP_WORDBREAKS == *=* || -z $COMP_WORDBREAKS ]] || prefix=$option=
    fi

    local choices= options= first= rest= kind=
    case $command in
@COMMANDS@
    esac
    if [[ -n $option ]]; then
        case $option in
@VALUES@
            --size) case " $command$games " in @GRIDS@ ;; esac ;;
        esac
    elif [[ $current == -* ]]; then
        choices=$options
    elif [[ -z $games && -n $first ]]; then
        choices=$first
    elif [[ -n $rest ]]; then
        kind=$rest
    else
        choices=$options
    fi

    COMPREPLY=()
    [[ $kind != file ]] || compopt -o filenames 2>/dev/null
    while IFS= read -r word; do
        COMPREPLY+=("$prefix$word")
    done < <(compgen ${kind:+-A "$kind"} -W "$choices" -- "$current")
}

complete -F _trebles trebles

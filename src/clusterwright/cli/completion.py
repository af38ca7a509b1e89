from clusterwright.cli.parser import Parser
from clusterwright.terminal import echo

# Each calls the command back, and cli/completing.py answers.
_SCRIPTS = {
    "bash": r"""
_clusterwright_completion() {
    local line
    while IFS= read -r line; do
        case $line in
            plain,*) COMPREPLY+=("${line#plain,}") ;;
            file,*) compopt -o default ;;
            dir,*) compopt -o dirnames ;;
        esac
    done <<< "$(IFS=' '; env _CLUSTERWRIGHT_COMPLETE=bash_complete \
        COMP_WORDS="${COMP_WORDS[*]}" COMP_CWORD="$COMP_CWORD" "${1/#\~/$HOME}")"
}
complete -o nosort -F _clusterwright_completion clusterwright
""",
    "zsh": r"""
#compdef clusterwright
_clusterwright_completion() {
    local kind word meaning
    local -a lines offers
    lines=("${(@f)$(env _CLUSTERWRIGHT_COMPLETE=zsh_complete \
        COMP_WORDS="${words[*]}" COMP_CWORD=$((CURRENT - 1)) clusterwright)}")
    compset -P 1 '-*='
    for kind word meaning in "${lines[@]}"; do
        case $kind,$meaning in
            plain,_) offers+=("${word//:/\\:}") ;;
            plain,*) offers+=("$word:$meaning") ;;
            file,*) _files; return ;;
            dir,*) _files -/; return ;;
        esac
    done
    _describe -V clusterwright offers
}
compdef _clusterwright_completion clusterwright
# From a file in $fpath, this is run by the first request, which wants its answer too.
[[ $ZSH_EVAL_CONTEXT != *:loadautofunc ]] || _clusterwright_completion
""",
    "fish": r"""
function _clusterwright_completion
    set -l word (commandline --current-token)
    set -l line (commandline --current-process --cut-at-cursor)
    set -l flag (string match --regex -- '^-[^=]*=' "$word")
    env _CLUSTERWRIGHT_COMPLETE=fish_complete COMP_WORDS="$line" COMP_CWORD="$word" clusterwright |
        while read --local --delimiter , kind rest
            switch $kind
                case plain
                    printf '%s\n' "$flag$rest"
                case file
                    printf "$flag%s\n" (__fish_complete_path "$rest")
                case dir
                    printf "$flag%s\n" (__fish_complete_directories "$rest")
            end
        end
end
complete --command clusterwright --no-files --arguments '(_clusterwright_completion)'
""",
    "powershell": """
Register-ArgumentCompleter -Native -CommandName clusterwright -ScriptBlock {
    param($word, $ast, $cursor)
    $before = @($ast.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor })
    $env:COMP_WORDS = (@($before | ForEach-Object { $_.Extent.Text }) + $word) -join ' '
    $env:COMP_CWORD = $before.Count
    $env:_CLUSTERWRIGHT_COMPLETE = 'bash_complete'
    try { $answers = clusterwright }
    finally { Remove-Item Env:COMP_WORDS, Env:COMP_CWORD, Env:_CLUSTERWRIGHT_COMPLETE }
    $answers | Where-Object { $_ -like 'plain,*' } | ForEach-Object { $_.Substring(6) }
}
""",
}


def define(parser: Parser) -> None:
    parser.runs(print_script)
    parser.add_argument("shell", choices=_SCRIPTS)


def print_script(shell: str) -> None:
    """Print the script that completes commands in a shell.

    For bash, add this to ~/.bashrc: eval "$(clusterwright completion bash)"
    """
    echo(_SCRIPTS[shell].strip())

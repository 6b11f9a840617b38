#include "base/text/text.hpp"
#include "completions/generators.hpp"

namespace modfile {

using namespace formats;

namespace {

// With no result, PowerShell completes paths by itself.
constexpr std::string_view completer = R"(    }
    $before = @($ast.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { "$_" })
    if ($before.Count -lt 2) {
        $words = $commands.Keys
    } elseif (-not $commands.Contains($before[1])) {
        return
    } elseif ($commands[$before[1]].Choices.Contains($before[-1])) {
        $words = $commands[$before[1]].Choices[$before[-1]]
    } elseif ($current.StartsWith('-')) {
        $words = $commands[$before[1]].Options
    } elseif ($before.Count -eq 2) {
        $words = $commands[$before[1]].Operands
    } else {
        return
    }
    $words | Where-Object { $_.StartsWith($current) } | ForEach-Object {
        [System.Management.Automation.CompletionResult]::new($_, $_, 'ParameterValue', $_)
    }
}
)";

std::string array_of(const std::vector<std::string>& words) {
    return words.empty() ? "@()" : "@('" + join(words, "', '") + "')";
}

} // namespace

void write_powershell(Sink& out, const std::vector<Command>& commands) {
    out.print("# {}\n\n", generated_notice);
    out.write("Register-ArgumentCompleter -Native -CommandName modfile, modfile.exe -ScriptBlock {\n"
              "    param($current, $ast, $cursor)\n    $commands = [ordered]@{\n");
    for (const Command& command : commands) {
        std::vector<std::string> options{"--help"};
        out.print("        '{}' = @{{\n            Operands = {}\n            Choices = @{{\n", command.name,
                  array_of(command.operands.choices));
        for (const Parameter& parameter : command.parameters) {
            options.push_back(spellings_of(parameter).front());
            if (!parameter.value_name.empty()) {
                out.print("                '{}' = {}\n", options.back(), array_of(values_of(parameter)));
            }
        }
        out.print("            }}\n            Options = {}\n        }}\n", array_of(options));
    }
    out.write(completer);
}

} // namespace modfile

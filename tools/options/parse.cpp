#include "options/parse.hpp"

#include "base/text/near_names.hpp"
#include "base/text/text.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <map>

namespace modfile {
namespace {

using namespace formats;

void declare(CLI::App& app, const Parameter& parameter) {
    const std::string names = parameter.letter != 0
                                  ? fmt::format("-{},--{}", parameter.letter, parameter.name)
                                  : fmt::format("--{}", parameter.name);
    if (parameter.value_name.empty()) {
        app.add_flag(names)->disable_flag_override();
        return;
    }
    app.add_option(names)
        ->type_name(std::string(parameter.value_name))
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

std::string checked_value(const Parameter& parameter, const std::string& value, std::size_t earlier_uses) {
    if (parameter.value_name.empty()) {
        return "";
    }
    if (earlier_uses > 0 && !parameter.repeats) {
        throw Error(fmt::format("--{} is given twice", parameter.name));
    }
    for (const std::string& choice : parameter.choices) {
        if (equal_any_case(choice, value)) {
            return choice;
        }
    }
    if (!parameter.choices.empty()) {
        throw Error(unknown_name(fmt::format("--{}", parameter.name), value, parameter.choices));
    }
    return value;
}

Arguments arguments_in_order(const CLI::App& app, const Command& command) {
    Arguments arguments{command.parameters};
    std::map<const CLI::Option*, std::size_t> uses;
    for (const CLI::Option* option : app.parse_order()) {
        const std::string& name = option->get_lnames().front();
        const Parameter& parameter = *std::ranges::find(command.parameters, name, &Parameter::name);
        const std::size_t use = uses[option]++;
        arguments.given.push_back({name, checked_value(parameter, option->results().at(use), use)});
    }
    return arguments;
}

void refuse_unknown_option(const Command& command, const std::string& word) {
    if (word.size() < 2 || !word.starts_with('-')) {
        return;
    }
    std::vector<std::string> names;
    for (const Parameter& parameter : command.parameters) {
        names.push_back(fmt::format("--{}", parameter.name));
    }
    throw Error(unknown_name("option", word.substr(0, word.find('=')), names));
}

} // namespace

Parsed parse_arguments(const Command& command, const std::vector<std::string>& words) {
    if (words.size() == 1 && words.front() == "/?") {
        return {.wants_help = true};
    }
    const auto options_end = std::ranges::find(words, "--");
    CLI::App app;
    // Operands are taken as extras, since CLI11 would read a folder named `[mod]` as a list.
    app.allow_extras()->allow_windows_style_options(false);
    for (const Parameter& parameter : command.parameters) {
        declare(app, parameter);
    }
    try {
        app.parse(std::vector<std::string>(std::make_reverse_iterator(options_end), words.rend()));
    } catch (const CLI::CallForHelp&) {
        return {.wants_help = true};
    } catch (const CLI::ParseError& error) {
        throw Error(error.what());
    }
    Parsed parsed{app.remaining(), arguments_in_order(app, command)};
    for (const std::string& operand : parsed.operands) {
        refuse_unknown_option(command, operand);
    }
    parsed.operands.insert(parsed.operands.end(), options_end + (options_end == words.end() ? 0 : 1),
                           words.end());
    const std::size_t count = parsed.operands.size();
    if (count < command.operands.min || count > command.operands.max) {
        throw Error(fmt::format("expected `modfile {0} {1}`, found {2}; see `modfile {0} --help`",
                                command.name, command.operands.usage, counted(count, "argument")));
    }
    return parsed;
}

} // namespace modfile

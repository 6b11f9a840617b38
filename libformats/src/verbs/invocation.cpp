#include "verbs/invocation.hpp"

#include "base/io/paths.hpp"
#include "base/text/near_names.hpp"
#include "verbs/registry.hpp"
#include "workspace/inputs.hpp"

#include <algorithm>

namespace formats {
namespace {

/// An option on the command line takes the place of the setting, lists too.
void override_paths(std::vector<std::string>& paths, const std::vector<std::string>& given) {
    if (!given.empty()) {
        paths.resize(given.size());
        std::ranges::transform(given, paths.begin(), tidy_path);
    }
}

void require_paths(Project& project, const std::vector<std::string>& paths, std::string_view setting) {
    for (const std::string& path : paths) {
        if (project.kind(path) == FileKind::missing) {
            throw Error({.file = path}, fmt::format("no such file or folder, but {} names it", setting));
        }
    }
}

void note_unused_engine(Invocation& call, const std::vector<Batch>& batches) {
    const auto engine = call.arguments.text("engine");
    const auto may_use_it = [&](const Batch& batch) {
        const std::vector<std::string>& engines = batch.format().engines;
        return engines.empty() || std::ranges::find(engines, *engine) != engines.end();
    };
    if (engine && !batches.empty() && std::ranges::none_of(batches, may_use_it)) {
        call.notices.add(fmt::format("--engine {} is for another game, so it was not used", *engine));
    }
}

} // namespace

Invocation::Invocation(std::vector<std::string> given_operands, Arguments given_arguments, Sink& output)
    : operands(std::move(given_operands)), arguments(std::move(given_arguments)), out(output),
      project(all_formats()) {}

Settings Invocation::load_settings(const std::string& file) {
    Settings settings = file.empty() ? Settings{} : read_settings(project.read(file), engine_names());
    for (const CheckSetting& setting : settings.checks) {
        if (find_check(setting.check) == nullptr) {
            throw Error(setting.place, unknown_name("check", setting.check, check_names()));
        }
    }
    settings.engine = arguments.text("engine").value_or(settings.engine);
    if (const auto name = arguments.text("codepage")) {
        settings.code_page = parse_code_page(*name);
        if (!settings.code_page) {
            throw Error(unknown_name("code page", *name, {code_page_names.begin(), code_page_names.end()}));
        }
    }
    settings.baseline = tidy_path(arguments.text("baseline").value_or(settings.baseline));
    override_paths(settings.game_dirs, arguments.all("game-dir"));
    override_paths(settings.bases, arguments.all("base"));
    override_paths(settings.tables, arguments.all("table"));
    require_paths(project, settings.game_dirs, "game-dir");
    require_paths(project, settings.bases, "base");
    require_paths(project, settings.tables, "table");
    return settings;
}

Job Invocation::job_for(const std::string& path) {
    const std::string folder = file_kind(path) == FileKind::folder ? path : std::string(folder_of(path));
    if (!settings_file_by_folder_.contains(folder)) {
        settings_file_by_folder_[folder] = find_settings_file(folder);
    }
    const std::string& file = settings_file_by_folder_.at(folder);
    const std::string key = file.empty() ? file : real_path(file);
    if (!settings_by_file_.contains(key)) {
        settings_by_file_.emplace(key, load_settings(file));
    }
    return {project, settings_by_file_.at(key), arguments, notices};
}

std::vector<Batch> make_batches(Invocation& call, const std::vector<Input>& inputs) {
    std::vector<Batch> batches;
    for (const Input& input : inputs) {
        if (input.format == nullptr) {
            continue;
        }
        const Job job = call.job_for(input.path);
        const auto batch = std::ranges::find_if(batches, [&](const Batch& each) {
            return &each.format() == input.format && &each.job.settings == &job.settings;
        });
        if (batch == batches.end()) {
            batches.push_back({job, {input}});
        } else {
            batch->inputs.push_back(input);
        }
    }
    note_unused_engine(call, batches);
    return batches;
}

std::vector<Input> gather_inputs(Invocation& call, const std::vector<std::string>& paths,
                                 OnBadFile on_bad_file) {
    std::vector<Error> unreadable;
    std::vector<Input> inputs = find_inputs(call.project, paths, unreadable);
    for (const Error& error : unreadable) {
        const std::string& path = error.place().file;
        const Settings& settings = call.job_for(std::string(folder_of(path))).settings;
        if (matches_path(settings, settings.excludes, path)) {
            continue;
        }
        if (on_bad_file == OnBadFile::stop) {
            throw Error(error);
        }
        call.errors.push_back(error);
    }
    std::erase_if(inputs, [&](const Input& input) {
        if (input.is_named) {
            return false;
        }
        const Settings& settings = call.job_for(input.path).settings;
        return file_name(input.path) == settings_file_name ||
               matches_path(settings, settings.excludes, input.path) ||
               call.project.is_game_file(settings, searched_folder(input), input.path);
    });
    return inputs;
}

std::vector<Input> with_members(Invocation& call, const std::vector<Input>& inputs) {
    std::vector<Input> all = inputs;
    for (const Input& input : inputs) {
        if (input.format == nullptr || input.format->open_container == nullptr) {
            continue;
        }
        try {
            std::ranges::move(member_inputs(call.project, input), std::back_inserter(all));
        } catch (const Error& error) {
            call.notices.add(fmt::format("the members of {} were left out: {}", input.path, error.message()));
        }
    }
    return all;
}

void refuse_foreign_options(const Invocation& call, const Input& input,
                            std::vector<Parameter> Format::* verb) {
    const std::vector<Parameter>& own = input.format->*verb;
    for (const Parameter& parameter : parameters_of(verb)) {
        if (call.arguments.has(parameter.name) &&
            std::ranges::find(own, parameter.name, &Parameter::name) == own.end()) {
            throw Error(
                fmt::format("--{} does not apply to this format: {}", parameter.name, input.format->title));
        }
    }
}

void fail_unsupported(const Input& input, std::string_view verb) {
    throw Error({.file = input.path}, fmt::format("cannot {} this format: {}", verb, input.format->title));
}

} // namespace formats

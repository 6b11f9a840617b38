#include "verbs/batches.hpp"

#include "base/io/paths.hpp"
#include "workspace/inputs.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace formats {
namespace {

void note_unused_engine(Workspace& workspace, const std::vector<Batch>& batches) {
    const std::string& engine = workspace.overrides().engine;
    const auto may_use_it = [&](const Batch& batch) {
        const std::vector<std::string>& engines = batch.format().engines;
        return engines.empty() || std::ranges::find(engines, engine) != engines.end();
    };
    if (!engine.empty() && !batches.empty() && std::ranges::none_of(batches, may_use_it)) {
        workspace.notices().add(fmt::format("--engine {} is for another game, so it was not used", engine));
    }
}

} // namespace

std::vector<Batch> make_batches(Workspace& workspace, const std::vector<Input>& inputs) {
    std::vector<Batch> batches;
    for (const Input& input : inputs) {
        if (input.format == nullptr) {
            continue;
        }
        const Job job = workspace.job_for(input.path);
        const auto batch = std::ranges::find_if(batches, [&](const Batch& each) {
            return &each.format() == input.format && &each.job.settings == &job.settings;
        });
        if (batch == batches.end()) {
            batches.push_back({job, {input}});
        } else {
            batch->inputs.push_back(input);
        }
    }
    note_unused_engine(workspace, batches);
    return batches;
}

std::vector<Input> gather_inputs(Workspace& workspace, const std::vector<std::string>& paths,
                                 OnBadFile on_bad_file) {
    std::vector<Error> unreadable;
    std::vector<Input> inputs = find_inputs(workspace, paths, unreadable);
    for (const Error& error : unreadable) {
        const std::string& path = error.place().file;
        const Settings& settings = workspace.job_for(std::string(folder_of(path))).settings;
        if (matches_path(settings, settings.excludes, path)) {
            continue;
        }
        if (on_bad_file == OnBadFile::stop) {
            throw Error(error);
        }
        workspace.failures().push_back(error);
    }
    std::erase_if(inputs, [&](const Input& input) {
        if (input.is_named) {
            return false;
        }
        const Settings& settings = workspace.job_for(input.path).settings;
        return file_name(input.path) == settings_file_name ||
               matches_path(settings, settings.excludes, input.path) ||
               workspace.is_game_file(settings, searched_folder(input), input.path);
    });
    return inputs;
}

std::vector<Input> with_members(Workspace& workspace, const std::vector<Input>& inputs) {
    std::vector<Input> all = inputs;
    for (const Input& input : inputs) {
        if (input.format == nullptr || input.format->open_container == nullptr) {
            continue;
        }
        try {
            std::ranges::move(member_inputs(workspace, input), std::back_inserter(all));
        } catch (const Error& error) {
            workspace.notices().add(
                fmt::format("the members of {} were left out: {}", input.path, error.message()));
        }
    }
    return all;
}

void refuse_foreign_options(const Format& format, const std::vector<FormatOption>& given) {
    for (const FormatOption option : given) {
        if (std::ranges::find(format.options, option) == format.options.end()) {
            throw Error(fmt::format("{} does not apply to this format: {}", to_string(option), format.title));
        }
    }
}

void fail_unsupported(const Input& input, std::string_view verb) {
    throw Error({.file = input.path}, fmt::format("cannot {} this format: {}", verb, input.format->title));
}

} // namespace formats

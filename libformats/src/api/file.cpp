#include <formats/file.hpp>

#include "api/overrides.hpp"
#include "base/io/sink.hpp"
#include "verbs/batches.hpp"
#include "verbs/convert.hpp"
#include "verbs/diff/diff.hpp"
#include "verbs/registry.hpp"
#include "workspace/inputs.hpp"

#include <algorithm>

namespace formats {
namespace {

Input input_of(const std::string& path, std::string_view format) {
    return {path, *std::ranges::find(all_formats(), format, &Format::name), true};
}

} // namespace

File File::open(const std::string& path, const Options& options) {
    Workspace workspace(all_formats(), overrides_of(options));
    const Input input = find_input(workspace, path);
    File file;
    file.path_ = input.path;
    file.format_ = input.format->name;
    file.bytes_ = workspace.read(input.path).bytes;
    file.options_ = options;
    return file;
}

File File::from_json(std::string_view json, const std::string& name, const Options& options) {
    Workspace workspace(all_formats(), overrides_of(options));
    Restored restored = restore_document(workspace.job_for(name), {name, json});
    File file;
    file.path_ = name;
    file.format_ = restored.format->name;
    file.bytes_ = std::move(restored.bytes);
    file.options_ = options;
    return file;
}

std::string File::to_json() const {
    const Input input = input_of(path_, format_);
    if (input.format->to_json == nullptr) {
        fail_unsupported(input, "convert");
    }
    Workspace workspace(all_formats(), overrides_of(options_));
    Sink json;
    write_document(workspace.job_for(path_), *input.format, {path_, bytes_}, json);
    return json.take();
}

std::vector<File::Record> File::records() const {
    Workspace workspace(all_formats(), overrides_of(options_));
    workspace.stage(path_, bytes_);
    const OpenedFile version(workspace.job_for(path_), input_of(path_, format_));
    std::vector<Record> records;
    for (const formats::Record& record : version.view().records()) {
        Record copy{record.key, record.id, kind_of(record), record.place};
        for (Field& field : version.view().fields(records.size())) {
            copy.fields.emplace(std::move(field.name), std::move(field.value));
        }
        records.push_back(std::move(copy));
    }
    return records;
}

void File::save(const std::string& path) const {
    Workspace workspace(all_formats(), overrides_of(options_));
    workspace.stage(path_, bytes_);
    save_as(workspace, input_of(path_, format_), path);
}

} // namespace formats

#include <formats/project.hpp>

#include "api/overrides.hpp"
#include "base/io/paths.hpp"
#include "verbs/registry.hpp"
#include "workspace/transaction.hpp"

#include <utility>

namespace formats {

Project::Project(const Options& options)
    : workspace_(std::make_shared<Workspace>(all_formats(), overrides_of(options))) {}

void Project::set_buffer(const std::string& path, std::string bytes) {
    const std::string file = tidy_path(path);
    if (file.empty() || file_kind(file) == FileKind::folder) {
        throw Error({.file = path}, "expected the path of a file for a buffer, found a folder");
    }
    workspace_->stage(file, std::move(bytes));
}

void Project::drop_buffer(const std::string& path) {
    workspace_->unstage(tidy_path(path));
}

std::vector<std::string> Project::changed_files() const {
    std::vector<std::string> paths;
    for (const Source& source : workspace_->staged()) {
        const bool is_on_disk = file_kind(source.path) == FileKind::file && !is_stream(source.path);
        if (!is_on_disk || !have_same_bytes(*open_file(source.path), *open_memory(source))) {
            paths.push_back(source.path);
        }
    }
    return paths;
}

std::vector<std::string> Project::save() {
    Transaction files(*workspace_, WriteAs::update, true);
    for (const std::string& path : changed_files()) {
        if (path == "-" || is_stream(path) || workspace_->is_member(path)) {
            throw Error({.file = path}, "expected a file on disk to save, found a stream or a member of an "
                                        "archive, so nothing was written");
        }
        require_same_folder(*workspace_, path);
        files.write(path, workspace_->read(path).bytes);
    }
    return files.commit();
}

void Project::reload() {
    auto fresh = std::make_shared<Workspace>(all_formats(), workspace_->overrides());
    for (const Source& source : workspace_->staged()) {
        fresh->stage(source);
    }
    for (std::string& notice : take_notices()) {
        fresh->notices().add(std::move(notice));
    }
    fresh->failures() = take_failures();
    workspace_ = std::move(fresh);
}

std::string Project::read(const std::string& path) const {
    return std::string(workspace_->read(tidy_path(path)).bytes);
}

bool Project::is_file(const std::string& path) const {
    return workspace_->kind(tidy_path(path)) == FileKind::file;
}

bool Project::is_folder(const std::string& path) const {
    return workspace_->kind(tidy_path(path)) == FileKind::folder;
}

std::string Project::codepage(const std::string& path) const {
    const auto page = workspace_->job_for(tidy_path(path)).settings.code_page;
    return page ? std::string(to_string(*page)) : "";
}

std::vector<std::string> Project::take_notices() {
    return workspace_->notices().take();
}

std::vector<Error> Project::take_failures() {
    return std::exchange(workspace_->failures(), {});
}

} // namespace formats

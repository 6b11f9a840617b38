#include "workspace/replacing.hpp"

#include "base/io/files.hpp"
#include "base/io/paths.hpp"
#include "base/io/pending_file.hpp"
#include "base/text/text.hpp"
#include "workspace/format.hpp"

#include <algorithm>

namespace formats {
namespace {

/// Both parts are empty for a file that we know nothing about.
struct ContentKind {
    const Format* format = nullptr;
    std::string json_key; ///< The first after `version`, which tells our JSON outputs apart.

    [[nodiscard]] bool is_known() const { return format != nullptr || !json_key.empty(); }
    [[nodiscard]] std::string title() const {
        return format != nullptr ? std::string(format->title)
               : is_known()      ? "JSON"
                                 : "a file of another kind";
    }
    bool operator==(const ContentKind&) const = default;
};

std::string first_json_key(std::string_view head) {
    const std::vector<std::string_view> parts = split(head, '"');
    const std::size_t key = parts.size() > 1 && parts[1] == "version" ? 3 : 1;
    const bool is_json =
        key + 1 < parts.size() && trim(parts[0]) == "{" && trim(parts[key + 1]).starts_with(':');
    return is_json ? std::string(parts[key]) : "";
}

ContentKind content_kind(const Workspace& workspace, const RandomAccess& content, const std::string& name) {
    constexpr std::uint64_t head_size = 256;
    const Format* format = workspace.detect(content, name);
    std::string key = first_json_key(content.read(0, std::min(content.size(), head_size), "its start"));
    if (key.empty() || (format != nullptr && has_word(format->extensions, "json"))) {
        return {format};
    }
    return {nullptr, std::move(key)};
}

[[noreturn]] void refuse_replacing(const PendingFile& file, const std::string& found) {
    throw Error({.file = file.path()},
                "not replaced: expected a new file or an earlier output, found " + found);
}

} // namespace

WriteAs update_or(WriteAs otherwise, const std::string& source, const std::string& output) {
    return real_path(source) == real_path(output) ? WriteAs::update : otherwise;
}

bool needs_backup(Workspace& workspace, const PendingFile& file, WriteAs role) {
    if (role == WriteAs::update || !file.replaces()) {
        return false;
    }
    const RandomAccessPtr old_bytes = open_file(file.path());
    const RandomAccessPtr new_bytes = file.content();
    if (old_bytes->size() == 0) {
        return false;
    }
    if (role == WriteAs::unnamed) {
        return !have_same_bytes(*old_bytes, *new_bytes);
    }
    const FileUse use = workspace.use_of(file.target()).value_or(FileUse{});
    if (use.holds_input) {
        refuse_replacing(file, "the archive that an input is read from");
    }
    const ContentKind old = content_kind(workspace, *old_bytes, file.path());
    ContentKind made = content_kind(workspace, *new_bytes, file.path());
    if (role == WriteAs::report) {
        made.format = nullptr;
    }
    if (use.is_read && (old != made || !old.is_known())) {
        refuse_replacing(file, "an input of this command");
    }
    const bool is_foreign =
        role == WriteAs::report
            ? old.format != nullptr || (made.is_known() && extension_of(file.path()) != "json")
            : old.format != nullptr && made.is_known();
    if (old != made && is_foreign) {
        refuse_replacing(file, old.title());
    }
    return (old != made || use.is_read || role == WriteAs::copy) && !have_same_bytes(*old_bytes, *new_bytes);
}

} // namespace formats

#include "games/cnc/edits/session.hpp"

#include "base/io/paths.hpp"
#include "base/report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace formats::cnc {

FileEditor& EditSession::editor(const IniFile& file) {
    return editors_.try_emplace(file.path(), file).first->second;
}

std::span<const std::shared_ptr<const Layer>> EditSession::own_layers() const {
    const std::span layers(mod().layers());
    return view_.editable().is_overlay ? layers.last(1) : layers;
}

std::vector<IniFilePtr> EditSession::own_files(KeyFile side) const {
    if (side == KeyFile::art) {
        return mod().art() != nullptr ? mod().art()->files : std::vector<IniFilePtr>{};
    }
    std::vector<IniFilePtr> files;
    for (const auto& layer : own_layers()) {
        for (const IniFilePtr& file : layer->rules->files) {
            if (std::ranges::find(files, file) == files.end()) {
                files.push_back(file);
            }
        }
    }
    return files;
}

bool EditSession::is_own(const IniFile& file) const {
    return std::ranges::any_of(own_layers(), [&](const auto& layer) {
        return std::ranges::count(layer->rules->files, &file, &IniFilePtr::get) > 0;
    });
}

bool EditSession::leaves_to_base(const IniFile& supplier) const {
    return view_.editable().is_overlay && view_.editable().is_base_given && !is_own(supplier);
}

const std::vector<DatabasePtr>& EditSession::overlays() {
    if (!overlays_) {
        overlays_.emplace();
        for (const IniFilePtr& overlay : view_.overlays()) {
            overlays_->push_back(
                store_.merge(folder_of(mod().base_file().path()), {overlay}, mod().engine()));
        }
    }
    return *overlays_;
}

const ModReferences& EditSession::references() {
    if (!references_) {
        references_ =
            index_all_lines(store_, mod(), mod().layers().size() - own_layers().size(), view_.overlays());
    }
    return *references_;
}

void EditSession::warn(std::string_view topic, const Place& place, std::string message) {
    const auto [warning, is_new] =
        warnings_.try_emplace({std::string(topic), place.file}, Warning{place, std::move(message)});
    warning->second.more += is_new ? 0 : 1;
}

void EditSession::fail(std::size_t record, std::string_view message) const {
    const Record& failed = view_.records()[record];
    throw Error(failed.place, fmt::format("[{}]: {}", printable(failed.id), message));
}

void EditSession::finish() {
    std::vector<std::pair<std::string, std::string>> changed;
    for (const auto& [path, editor] : editors_) {
        const ini::Document& document = editor.file().document();
        const std::string before = ini::stored_bytes(document.source().bytes, document.storage());
        std::string after = editor.finish();
        if (after == before) {
            continue;
        }
        // Two mods in one folder may share their art, and the other one's view may have changed it.
        if (const Source now = job_.project.read(path); now.bytes != before && now.bytes != after) {
            throw Error({.file = path},
                        "two of the given mods or overlays would change this file in different "
                        "ways: edit them one at a time");
        }
        changed.emplace_back(path, std::move(after));
    }
    for (auto& [path, bytes] : changed) {
        job_.project.stage(path, std::move(bytes));
    }
    for (const auto& [about, warning] : warnings_) {
        const Place line{.file = warning.place.file, .line = warning.place.line};
        job_.notices.add(
            fmt::format("{}: {}{}", to_string(line), warning.message,
                        warning.more == 0 ? "" : fmt::format(" (and {} more in this file)", warning.more)));
    }
}

} // namespace formats::cnc

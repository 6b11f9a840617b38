#include "games/cnc/edits/session.hpp"

#include "base/io/paths.hpp"
#include "base/report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace formats::cnc {

EditSession::EditSession(const Job& job, const SectionRecords& view)
    : job_(job), view_(view), store_(job), file_(&view.file()) {}

EditSession::EditSession(const Job& job, const ModRecords& view)
    : job_(job), view_(view), store_(job), editable_(view.editable()), overlay_files_(view.overlays()) {
    for (std::size_t layer = 0; layer < mod().layers().size(); ++layer) {
        for (const IniFilePtr& file : mod().layers()[layer]->rules->files) {
            layers_by_file_[file.get()] = layer;
        }
    }
}

FileEditor& EditSession::editor(const IniFile& file) {
    return editors_.try_emplace(file.path(), file).first->second;
}

std::span<const std::shared_ptr<const Layer>> EditSession::own_layers() const {
    const std::span layers(mod().layers());
    return editable_.is_overlay ? layers.last(1) : layers;
}

std::vector<IniFilePtr> EditSession::own_files(KeyFile side) const {
    if (side == KeyFile::art) {
        return mod().art() != nullptr ? mod().art()->files : std::vector<IniFilePtr>{};
    }
    std::vector<IniFilePtr> files;
    std::unordered_set<IniFilePtr> seen;
    for (const auto& layer : own_layers()) {
        for (const IniFilePtr& file : layer->rules->files) {
            if (seen.insert(file).second) {
                files.push_back(file);
            }
        }
    }
    return files;
}

const std::vector<const IniFile*>& EditSession::own_files_with(KeyFile side, std::string_view section) {
    const auto [index, is_new] = files_by_section_.try_emplace(side);
    if (is_new) {
        for (const IniFilePtr& file : own_files(side)) {
            for (const ini::Block& block : file->document().blocks()) {
                std::vector<const IniFile*>& files = index->second[file->document().text(block.name)];
                if (files.empty() || files.back() != file.get()) {
                    files.push_back(file.get());
                }
            }
        }
    }
    static const std::vector<const IniFile*> none;
    const auto found = index->second.find(section);
    return found != index->second.end() ? found->second : none;
}

std::optional<std::size_t> EditSession::layer_of(const IniFile& file) const {
    const auto found = layers_by_file_.find(&file);
    return found != layers_by_file_.end() ? std::optional(found->second) : std::nullopt;
}

bool EditSession::is_own(const IniFile& file) const {
    const auto layer = layer_of(file);
    return layer && *layer >= mod().layers().size() - own_layers().size();
}

bool EditSession::leaves_to_base(const IniFile& supplier) const {
    return editable_.is_overlay && editable_.is_base_given && !is_own(supplier);
}

const std::vector<DatabasePtr>& EditSession::overlays() {
    if (!overlays_) {
        overlays_.emplace();
        for (const IniFilePtr& overlay : overlay_files_) {
            overlays_->push_back(
                store_.merge(folder_of(mod().base_file().path()), {overlay}, mod().engine()));
        }
    }
    return *overlays_;
}

const ModReferences& EditSession::references() {
    if (!references_) {
        references_ =
            index_all_lines(store_, mod(), mod().layers().size() - own_layers().size(), overlay_files_);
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
        if (const Source now = job_.workspace.read(path); now.bytes != before && now.bytes != after) {
            throw Error({.file = path},
                        "two of the given mods or overlays would change this file in different "
                        "ways: edit them one at a time");
        }
        changed.emplace_back(path, std::move(after));
    }
    for (auto& [path, bytes] : changed) {
        job_.workspace.stage(path, std::move(bytes));
    }
    for (const auto& [about, warning] : warnings_) {
        const Place line{.file = warning.place.file, .line = warning.place.line};
        job_.notices.add(
            fmt::format("{}: {}{}", to_string(line), warning.message,
                        warning.more == 0 ? "" : fmt::format(" (and {} more in this file)", warning.more)));
    }
}

} // namespace formats::cnc

#include "games/cnc/mix/mix_clues.hpp"

#include "base/io/bytes.hpp"
#include "base/io/paths.hpp"
#include "base/text/text.hpp"
#include "base/text/utf8.hpp"
#include "codecs/archive/ciphers.hpp"
#include "games/cnc/layout/game_folder.hpp"
#include "games/cnc/mix/mix_archive.hpp"
#include "games/cnc/mix/mix_mounts.hpp"
#include "workspace/workspace.hpp"

#include <algorithm>
#include <unordered_set>

namespace formats::cnc {
namespace {

using Words = std::unordered_set<std::string>;

constexpr std::uint64_t head_size = 64;
constexpr std::uint64_t max_ini_size = std::uint64_t{16} << 20U;
constexpr std::size_t max_word_size = 40;

/// An HVA has no signature, but its two counts give its exact size.
bool is_hva(std::string_view head, std::uint64_t size) {
    constexpr std::size_t header_size = 24;
    if (head.size() < header_size) {
        return false;
    }
    const std::uint64_t frames = load<std::uint32_t>(head, 16);
    const std::uint64_t sections = load<std::uint32_t>(head, 20);
    return frames > 0 && sections > 0 && frames * sections < size &&
           header_size + (16 * sections) + (48 * frames * sections) == size;
}

/// Nor has a MIX, but its header gives its exact size too.
bool is_mix(const RandomAccess& file, std::string_view head) {
    constexpr std::uint16_t all_flags = archive::mix_has_checksum | archive::mix_is_encrypted;
    if (head.size() < 4 || (load<std::uint16_t>(head) == 0 && load<std::uint16_t>(head, 2) > all_flags)) {
        return false;
    }
    try {
        const archive::MixIndex index = archive::read_mix_index(file);
        const std::size_t tail = index.has(archive::mix_has_checksum) ? archive::sha1_size : 0;
        return !index.entries.empty() && index.body_offset + index.body_size + tail == file.size();
    } catch (const Error&) {
        return false;
    }
}

bool is_ini(std::string_view head) {
    if (head.starts_with(utf8_bom)) {
        head.remove_prefix(utf8_bom.size());
    }
    const auto is_control = [](char c) { return c >= 0 && c < ' ' && c != '\t' && c != '\r' && c != '\n'; };
    const std::string_view text = trim(head);
    return (text.starts_with(';') || text.starts_with('[')) && std::ranges::none_of(head, is_control);
}

void add_words(const RandomAccess& ini, Words& words) {
    const std::string text = ini.read(0, std::min(ini.size(), max_ini_size), "text");
    for (std::string_view line : split_words(text, "\n")) {
        line = trim(line.substr(0, line.find(';')));
        const std::size_t start = line.starts_with('[') ? 0 : line.find('=');
        if (start == std::string_view::npos) {
            continue;
        }
        for (const std::string_view word : split_words(line.substr(start), "[]=,$ \t")) {
            if (word.size() >= 2 && word.size() <= max_word_size && std::ranges::any_of(word, is_letter)) {
                words.insert(to_lower(word));
            }
        }
    }
}

/// The games keep their rules and art in `local.mix`, one level down.
void add_words_of_rules_in(Workspace& workspace, const RandomAccessPtr& file, bool is_nested, Words& words) {
    const MixArchive archive(workspace, file);
    for (const char* name : {"rules.ini", "art.ini", "firestrm.ini", "artfs.ini", "sound.ini", "sound01.ini",
                             "rulesmd.ini", "artmd.ini"}) {
        if (const auto index = archive.find(name)) {
            add_words(*archive.open(*index, name), words);
        }
    }
    for (const char* name : {"local.mix", "localmd.mix"}) {
        if (const auto index = is_nested ? std::nullopt : archive.find(name)) {
            add_words_of_rules_in(workspace, archive.open(*index, name), true, words);
        }
    }
}

void add_words_of_folder(Workspace& workspace, const std::string& folder, Words& words) {
    for (const FolderEntry& entry : workspace.list(folder)) {
        const std::string extension = entry.is_folder ? "" : extension_of(entry.name);
        try {
            if (extension == "ini") {
                add_words(*workspace.open(join_path(folder, entry.name)), words);
            } else if (extension == "mix") {
                add_words_of_rules_in(workspace, workspace.open(join_path(folder, entry.name)), false, words);
            }
        } catch (const Error&) {
            continue; // A neighbour that cannot be read just gives no names.
        }
    }
}

Words words_of_mod(Workspace& workspace, const std::string& root) {
    Words words;
    add_words_of_folder(workspace, root, words);
    for (const FolderEntry& entry : workspace.list(root)) {
        if (entry.is_folder && is_client_folder(entry.name)) {
            add_words_of_folder(workspace, join_path(root, entry.name), words);
        }
    }
    return words;
}

} // namespace

std::string_view extension_by_content(const MixArchive& archive, std::size_t index) {
    if (!archive.damage(index).empty()) {
        return {};
    }
    const RandomAccessPtr file = archive.open(index, archive.file()->path());
    const std::string head = file->read(0, std::min(head_size, file->size()), "its start");
    if (head.starts_with("Voxel Animation")) {
        return "vxl";
    }
    if (is_hva(head, file->size())) {
        return "hva";
    }
    if (is_ini(head)) {
        return "ini";
    }
    return is_mix(*file, head) ? "mix" : "";
}

std::vector<std::string> ini_words_around(Workspace& workspace, const MixArchive& archive) {
    const std::string root = game_folder(workspace, folder_of(archive.file()->path()));
    Words words = *workspace.model<Words>(root, [&] { return words_of_mod(workspace, root); });
    for (std::size_t index = 0; index < archive.index().entries.size(); ++index) {
        if (extension_by_content(archive, index) == "ini") {
            add_words(*archive.open(index, archive.file()->path()), words);
        }
    }
    std::vector<std::string> sorted(words.begin(), words.end());
    std::ranges::sort(sorted);
    return sorted;
}

} // namespace formats::cnc

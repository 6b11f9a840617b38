#include "games/cnc/mix/mix_names.hpp"

#include "base/embedded.hpp"
#include "base/io/paths.hpp"
#include "base/text/table_reader.hpp"
#include "base/text/text.hpp"
#include "codecs/archive/mix_database.hpp"
#include "codecs/archive/mix_name.hpp"
#include "games/cnc/mix/mix_archive.hpp"
#include "games/cnc/mix/mix_clues.hpp"
#include "games/cnc/mix/mix_mounts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace formats::cnc {
namespace {

using archive::MixHash;

constexpr int numbered_turrets = 18;

/// The names found so far.
class Naming {
public:
    explicit Naming(const MixArchive& archive)
        : archive_(archive), names_(archive.index().entries.size()), unnamed_(names_.size()) {}

    [[nodiscard]] bool is_done() const { return unnamed_ == 0; }
    [[nodiscard]] const std::string& name(std::size_t index) const { return names_[index]; }

    /// The header does not say which hash is in use: take the one under which more names are there.
    void choose_hash(const std::vector<std::string>& names) {
        const auto hits = [&](MixHash hash) {
            return std::ranges::count_if(names, [&](const std::string& name) {
                return archive_.find_id(mix_id(name, hash)).has_value();
            });
        };
        hash_ = hits(MixHash::classic) > hits(MixHash::crc) ? MixHash::classic : MixHash::crc;
    }

    void accept(std::string_view name) {
        if (const auto index = archive_.find_id(mix_id(name, hash_))) {
            set(*index, name);
        }
    }

    /// Of many thousand guesses one may hit an id by chance, so the content has to agree where it can tell.
    bool guess(const std::string& name) {
        const auto index = archive_.find_id(mix_id(name, hash_));
        if (!index) {
            return false;
        }
        const std::string extension = extension_of(name);
        const std::string_view content = extension_by_content(archive_, *index);
        if (extension != content && (content == "vxl" || content == "hva")) {
            return false;
        }
        set(*index, to_lower(name));
        return true;
    }

private:
    void set(std::size_t index, std::string_view name) {
        if (names_[index].empty()) {
            names_[index] = archive::shown_mix_name(name);
            --unnamed_;
        }
    }

    const MixArchive& archive_;
    MixHash hash_ = MixHash::crc;
    std::vector<std::string> names_;
    std::size_t unnamed_;
};

std::vector<std::string> well_known_names() {
    std::vector<std::string> names{std::string(archive::mix_database_name)};
    for (TableReader row(embedded_file("cnc/file-names.txt")); row.next_row();) {
        for (const std::string_view name : split_words(row.cell(0))) {
            names.emplace_back(name);
        }
    }
    for (const MountedName& mounted : mounted_names(std::nullopt)) {
        names.push_back(mounted.name);
    }
    return names;
}

bool guess_model(Naming& naming, const std::string& stem) {
    const bool has_motion = naming.guess(stem + ".hva");
    return naming.guess(stem + ".vxl") || has_motion;
}

void guess_models(Naming& naming, const std::string& word) {
    for (const char* suffix : {"", "barl", "w", "wo"}) {
        guess_model(naming, word + suffix);
    }
    if (guess_model(naming, word + "tur")) {
        for (int number = 1; number < numbered_turrets; ++number) {
            guess_model(naming, fmt::format("{}tur{}", word, number));
            guess_model(naming, fmt::format("{}barl{}", word, number));
        }
    }
    if (const std::size_t turret = word.find("tur", 4); turret != std::string::npos) {
        guess_model(naming, word.substr(0, turret) + "barl");
    }
}

/// The files that the engine may load for a word of an INI file, which is in lower case.
void guess_from_word(Naming& naming, const std::string& word) {
    if (word.find('.') != std::string::npos) {
        naming.guess(word);
        return;
    }
    guess_models(naming, word);
    for (const char* extension : {".shp", ".aud", ".wav", ".tem", ".sno", ".urb", ".ubn", ".des", ".lun"}) {
        naming.guess(word + extension);
    }
    // NewTheater=yes puts the theater's letter second; G is the fallback for all theaters.
    std::string themed = word + ".shp";
    for (const char letter : std::string_view("atudlng")) {
        themed[1] = letter;
        naming.guess(themed);
    }
}

} // namespace

std::vector<std::string> database_names(const Container& archive) {
    const auto index = archive.find(archive::mix_database_name);
    if (!index) {
        return {};
    }
    try {
        const RandomAccessPtr file = archive.open(*index, std::string(archive::mix_database_name));
        const auto size = std::min(file->size(), archive::max_mix_database_size);
        return archive::read_mix_database(file->read(0, size, "names"))
            .value_or(archive::MixDatabase{})
            .names;
    } catch (const Error&) {
        return {}; // It is listed as damaged like any other member.
    }
}

std::vector<Member> name_mix_members(Workspace& workspace, const MixArchive& archive) {
    std::vector<std::string> names = database_names(archive);
    std::ranges::move(well_known_names(), std::back_inserter(names));
    Naming naming(archive);
    naming.choose_hash(names);
    for (const std::string& name : names) {
        naming.accept(name);
    }
    // A map pack holds a map and its description under the pack's own name.
    for (const char* extension : {".map", ".pkt"}) {
        naming.guess(std::string(stem_of(archive.file()->path())) + extension);
    }
    if (!naming.is_done()) {
        for (const std::string& word : ini_words_around(workspace, archive)) {
            guess_from_word(naming, word);
        }
    }

    std::vector<Member> members;
    for (const archive::MixEntry& entry : archive.index().entries) {
        const std::size_t index = members.size();
        Member member{.name = naming.name(index), .size = entry.size, .damage = archive.damage(index)};
        if (member.name.empty()) {
            member.is_name_known = false;
            member.name = archive::stand_in_name(entry.id, extension_by_content(archive, index));
        }
        members.push_back(std::move(member));
    }
    return members;
}

} // namespace formats::cnc

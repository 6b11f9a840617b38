#include "codecs/zengin/read/archive.hpp"

#include "base/text/utf8.hpp"
#include "codecs/zengin/read/readers.hpp"

#include <algorithm>

namespace formats::zengin {
namespace {

std::optional<Game> game_of_object(const Object& object) {
    if (object.is_vob()) {
        return object.field("visualAniMode") ? Game::gothic2 : Game::gothic1;
    }
    // Class versions mislead, so go by a field that only one game has.
    const ClassLayout* layout = object.layout();
    if (layout != nullptr) {
        for (const FieldLayout* field : layout->fields) {
            if (field->game == Game::gothic2 && !field->is_save_only) {
                return object.field(field->name) ? Game::gothic2 : Game::gothic1;
            }
        }
    }
    return std::nullopt;
}

/// By a vote of the first objects, so that one VOB pasted from the other game does not decide.
std::optional<Game> detect_game(const ParsedArchive& archive) {
    const StoredValue mesh = archive.root().object(no_name).object(mesh_section).field(opaque_key).value;
    constexpr std::uint32_t gothic1_mesh = 0x02090000;
    constexpr std::uint32_t gothic2_mesh = 0x04090000;
    if (mesh.type == Type::opaque) {
        const auto version = load<std::uint32_t>(mesh.bytes);
        if (version == gothic1_mesh || version == gothic2_mesh) {
            return version == gothic1_mesh ? Game::gothic1 : Game::gothic2;
        }
    }
    constexpr std::size_t voters = 200;
    const auto& definitions = archive.document().definitions;
    std::optional<Game> first;
    int gothic2_lead = 0;
    for (std::size_t i = 0; i < std::min(voters, definitions.size()); ++i) {
        if (const auto game = game_of_object(Object(archive, definitions[i]))) {
            first = first.value_or(*game);
            gothic2_lead += game == Game::gothic2 ? 1 : -1;
        }
    }
    if (gothic2_lead == 0) {
        return first;
    }
    return gothic2_lead > 0 ? Game::gothic2 : Game::gothic1;
}

CodePage detect_code_page_of(const ParsedArchive& archive) {
    constexpr std::size_t enough = std::size_t{1} << 18;
    std::string sample = archive.header().user.value_or("");
    for (const Slot& slot : archive.document().slots) {
        if (slot.type != Type::string || sample.size() > enough) {
            continue;
        }
        const std::string_view text = archive.source().bytes.substr(slot.offset, slot.size);
        if (!is_ascii(text)) {
            sample.append("\n").append(text);
        }
    }
    return detect_code_page(sample);
}

} // namespace

ParsedArchive::ParsedArchive(Source source, ReadOptions options)
    : source_(std::move(source)), options_(std::move(options)) {
    const ParsedHeader header = read_header(source_);
    switch (header.header.encoding) {
    case Encoding::ascii:
        document_ = read_ascii(source_, header, *layouts());
        break;
    case Encoding::bin_safe:
        document_ = read_bin_safe(source_, header, *layouts());
        break;
    case Encoding::binary:
        document_ = read_binary(source_, header, *layouts());
        return;
    }
    document_.game = detect_game(*this);
}

Dialect ParsedArchive::dialect() const {
    const Game detected = document_.game.value_or(Game::gothic2);
    // BINARY fields are those of the game that they were read for.
    const bool is_settled = header().encoding == Encoding::binary && document_.game;
    return {is_settled ? detected : options_.game.value_or(detected), header().encoding, header().is_save};
}

CodePage ParsedArchive::code_page() const {
    std::call_once(code_page_once_, [&] {
        code_page_ = options_.code_page ? *options_.code_page : detect_code_page_of(*this);
    });
    return code_page_;
}

std::string ParsedArchive::decoded(std::string_view bytes) const {
    return is_ascii(bytes) ? std::string(bytes) : decode(bytes, code_page());
}

Place ParsedArchive::place(std::size_t offset, std::size_t length) const {
    if (header().encoding != Encoding::ascii) {
        return binary_place(source_.path, offset);
    }
    std::call_once(lines_once_, [&] { lines_.emplace(source_); });
    return lines_->place(offset, length);
}

Place ParsedArchive::place(const Entry& entry) const {
    if (entry.object) {
        return entry.object.place();
    }
    return place(entry.offset, entry.value.type == Type::opaque ? 0 : entry.value.bytes.size());
}

} // namespace formats::zengin

#pragma once

#include "base/io/sink.hpp"

#include <cstdint>
#include <optional>
#include <string_view>

namespace formats::zengin {

/// Stands for no name, and for no class.
inline constexpr std::string_view no_name = "%";
/// The class of a reference: a section sign in the Windows code pages.
inline constexpr std::string_view reference_class = "\xA7";
inline constexpr std::string_view object_end = "[]";

inline constexpr std::string_view mesh_section = "MeshAndBsp";
inline constexpr std::string_view vob_tree_section = "VobTree";
/// The key of an opaque value.
inline constexpr std::string_view opaque_key = "data";

enum class ObjectKind : std::uint8_t {
    definition, ///< It has a class, and takes an index.
    reference,  ///< To the definition with its index.
    section,    ///< No class, but content.
    null,
};

/// What starts an object: `[name chain version index]`.
struct ObjectHead {
    std::string_view name;
    std::string_view chain;
    std::uint16_t version = 0;
    std::uint32_t index = 0;

    friend bool operator==(const ObjectHead&, const ObjectHead&) = default;
};

struct ParsedHead {
    ObjectHead head;
    bool is_regular = true; ///< `write_head` gives the same text.
};

std::optional<ParsedHead> parse_head(std::string_view text);
/// An irregular `spelling` is used if it says the same.
void write_head(Sink& out, const ObjectHead& head, std::string_view spelling);

/// Also the section sign as an editor leaves it that saves in UTF-8.
bool is_reference_class(std::string_view chain);

} // namespace formats::zengin

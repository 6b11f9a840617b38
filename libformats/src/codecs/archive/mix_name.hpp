#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Between the bytes that a MIX hashes and the names that people see.
namespace formats::archive {

/// What a member of unknown name is called: `id-77659939`, with `extension` after a dot if there is one.
std::string stand_in_name(std::uint32_t id, std::string_view extension);
std::optional<std::uint32_t> id_of_stand_in(std::string_view name);

/// UTF-8, with `/` between folders.
std::string shown_mix_name(std::string_view stored);
/// None when Windows-1252 cannot spell the name.
std::optional<std::string> stored_mix_name(std::string_view shown);

} // namespace formats::archive

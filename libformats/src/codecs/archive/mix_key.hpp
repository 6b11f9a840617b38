#pragma once

#include <string>
#include <string_view>

namespace formats::archive {

inline constexpr std::size_t mix_key_block_size = 80;

/// The Blowfish key in an encrypted MIX's key block, which the games' one RSA public key opens.
std::string open_mix_key_block(std::string_view block);

} // namespace formats::archive

#pragma once

#include <functional>
#include <string>
#include <string_view>

// What an encrypted or checksummed MIX needs of libtomcrypt and libtommath.
namespace formats::archive {

inline constexpr std::size_t blowfish_block_size = 8;
inline constexpr std::size_t sha1_size = 20;
inline constexpr std::size_t mix_key_block_size = 80;

/// Whole blocks in ECB mode, with a key of 8 to 56 bytes.
std::string blowfish_decrypt(std::string_view key, std::string_view blocks);

using AddBytes = std::function<void(std::string_view)>;

/// The digest, as bytes, of all that `produce` adds.
std::string sha1(const std::function<void(const AddBytes&)>& produce);

/// The Blowfish key in an encrypted MIX's key block, which the games' one RSA public key opens.
std::string open_mix_key_block(std::string_view block);

} // namespace formats::archive

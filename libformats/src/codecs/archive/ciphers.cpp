#include "codecs/archive/ciphers.hpp"

#include <tomcrypt.h>
#include <tommath.h>

#include <stdexcept>

namespace formats::archive {
namespace {

constexpr const char* public_modulus =
    "51bcda086d39fce4565160d651713fa2e8aa54fa6682b04aabdd0e6af8b0c1e6d1fb4f3daa437f15";
constexpr std::uint32_t public_exponent = 65537;
constexpr std::size_t number_size = 40;
constexpr std::size_t key_part_size = 39;
constexpr std::size_t blowfish_key_size = 56;

const unsigned char* unsigned_bytes(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

/// Both libraries give 0 for success, and with our arguments fail only for want of memory.
void require_success(int result) {
    if (result != 0) {
        throw std::runtime_error("a cipher failed with code " + std::to_string(result));
    }
}

struct BigNumber : mp_int {
    BigNumber() : mp_int{} { require_success(mp_init(this)); }
    BigNumber(const BigNumber&) = delete;
    BigNumber& operator=(const BigNumber&) = delete;
    ~BigNumber() { mp_clear(this); }
};

} // namespace

std::string blowfish_decrypt(std::string_view key, std::string_view blocks) {
    symmetric_key schedule{};
    require_success(blowfish_setup(unsigned_bytes(key), static_cast<int>(key.size()), 0, &schedule));
    std::string plain(blocks.size(), '\0');
    for (std::size_t at = 0; at + blowfish_block_size <= blocks.size(); at += blowfish_block_size) {
        require_success(blowfish_ecb_decrypt(unsigned_bytes(blocks.substr(at)),
                                             reinterpret_cast<unsigned char*>(&plain[at]), &schedule));
    }
    return plain;
}

std::string sha1(const std::function<void(const AddBytes&)>& produce) {
    hash_state state{};
    require_success(sha1_init(&state));
    produce([&](std::string_view bytes) {
        if (!bytes.empty()) {
            require_success(
                sha1_process(&state, unsigned_bytes(bytes), static_cast<unsigned long>(bytes.size())));
        }
    });
    std::string digest(sha1_size, '\0');
    require_success(sha1_done(&state, reinterpret_cast<unsigned char*>(digest.data())));
    return digest;
}

std::string open_mix_key_block(std::string_view block) {
    BigNumber modulus;
    BigNumber exponent;
    require_success(mp_read_radix(&modulus, public_modulus, 16));
    mp_set_u32(&exponent, public_exponent);
    std::string key;
    for (std::size_t offset = 0; offset < mix_key_block_size; offset += number_size) {
        BigNumber number;
        std::string part(number_size, '\0');
        require_success(mp_unpack(&number, number_size, MP_LSB_FIRST, 1, MP_NATIVE_ENDIAN, 0,
                                  block.substr(offset).data()));
        require_success(mp_exptmod(&number, &exponent, &modulus, &number));
        require_success(
            mp_pack(part.data(), number_size, nullptr, MP_LSB_FIRST, 1, MP_NATIVE_ENDIAN, 0, &number));
        key.append(part, 0, key_part_size);
    }
    key.resize(blowfish_key_size);
    return key;
}

} // namespace formats::archive

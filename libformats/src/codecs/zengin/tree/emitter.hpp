#pragma once

#include "codecs/zengin/tree/tree.hpp"

#include <memory>

namespace formats::zengin {

/// Writes what follows the header text, in one encoding.
class Emitter {
public:
    virtual ~Emitter() = default;

    virtual void value(const Item& item) = 0;
    virtual void begin(const ObjectHead& head, const Item& item) = 0;
    virtual void end(const Item& item) = 0;
    virtual void finish() = 0;
};

/// For the binary encodings the sink must be in memory and hold just the header text.
std::unique_ptr<Emitter> make_emitter(const Tree& tree, std::uint32_t object_count, Sink& out);

} // namespace formats::zengin

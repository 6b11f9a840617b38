#pragma once

#include "workspace/records.hpp"

#include <string>
#include <vector>

namespace formats {

/// The second base of a RecordView whose records have any.
class StructuredView {
public:
    virtual ~StructuredView() = default;
    [[nodiscard]] virtual std::vector<Structured> structured(std::size_t record) const = 0;
};

inline std::vector<Structured> structured_of(const RecordView& view, std::size_t record) {
    const auto* source = dynamic_cast<const StructuredView*>(&view);
    return source != nullptr ? source->structured(record) : std::vector<Structured>{};
}

} // namespace formats

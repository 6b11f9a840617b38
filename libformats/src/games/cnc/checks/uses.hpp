#pragma once

#include "games/cnc/checks/inspection.hpp"

namespace formats::cnc {

/// The lines that name one unknown thing. They have one cause, so they get one finding.
struct Uses {
    const KeyRead* first = nullptr;
    std::string_view name; ///< A view into the value of the first.
    std::unordered_map<const ini::Entry*, const Assignment*> lines;

    /// A finding at the first line, which says how many more there are.
    [[nodiscard]] Finding finding(std::string message, std::string help) const;
};

class UseCollector {
public:
    void add(const KeyRead& reading, std::string_view name);
    /// In the order in which the engine met them.
    [[nodiscard]] const std::vector<Uses>& all() const { return uses_; }

private:
    std::vector<Uses> uses_;
    std::unordered_map<std::string, std::size_t> positions_;
};

} // namespace formats::cnc

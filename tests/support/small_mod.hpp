#pragma once

#include <string>

namespace testing {

/// A clean rules file of 14 lines that ends in the section `[TOWER]`, for tests to add lines to.
inline std::string small_rules() {
    return "[General]\nName=Test\n\n[BuildingTypes]\n0=PLANT\n1=TOWER\n\n"
           "[PLANT]\nCost=300 ; cheap\nStrength=55\n\n[TOWER]\nCost=900\nStrength=700\n";
}

/// The text with the first `from` replaced.
inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

} // namespace testing

#pragma once

#include "support/support.hpp"

#include <string>
#include <utility>
#include <vector>

namespace testing {

using NamedBytes = std::vector<std::pair<std::string, std::string>>;

/// A sound MIX with no name database.
std::string plain_mix(NamedBytes members);

/// A MIX exactly as described, a line at a time: `entry NAME at OFFSET size SIZE`, `body TEXT`,
/// `body-size SIZE` and `checksum-of TEXT`.
std::string described_mix(std::string_view description);

} // namespace testing

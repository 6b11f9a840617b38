#pragma once

#include "workspace/format.hpp"
#include "workspace/transaction.hpp"

namespace formats {

/// Writes the changed files to the output that is given, or else in place.
void write_edits(Workspace& workspace, const std::optional<std::string>& given,
                 const std::vector<Input>& inputs, const std::vector<Source>& changed, Transaction& files);

} // namespace formats

#pragma once

#include "verbs/invocation.hpp"

namespace formats {

/// What a run of the checks comes to, after the settings, suppressions and baseline.
struct Validation {
    Outcome outcome;
    Severity fail_on = Severity::error;
    std::size_t suppressed = 0; ///< By comments.
    std::size_t baselined = 0;
    std::size_t fixed = 0;

    [[nodiscard]] std::size_t count(Severity severity) const;
    [[nodiscard]] bool fails(const Finding& finding) const { return finding.severity >= fail_on; }
};

/// Checks the operands. Throws an Error when there is nothing to check.
Validation validate_operands(Invocation& call);

Status run_validate(Invocation& call);

} // namespace formats

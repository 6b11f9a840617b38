#pragma once

#include "verbs/merge/arrangements.hpp"
#include "verbs/merge/draft.hpp"

// Comments and layout, which a merge by meaning does not see.
namespace formats {

/// Whether other bytes mean what the merged ones do.
bool means_the_same(const MergeDraft& merged, std::string bytes, const WantedArrangements& wanted);

struct LaidOut {
    std::string text;
    std::vector<std::uint32_t> lines_left_out; ///< Where in it their layout could not be taken.
};

/// The merged text with those of their changes of lines that change no meaning. `bare` is the base with
/// only their changes of meaning.
LaidOut with_their_layout(const MergeDraft& merged, std::string_view bare, std::string_view theirs,
                          const WantedArrangements& wanted);

/// A sentence for each comment that is not in the result, though no side took it out.
std::vector<std::string> comments_left_out(const Versions& versions, std::string_view result);

} // namespace formats

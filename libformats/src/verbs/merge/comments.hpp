#pragma once

#include "verbs/merge/draft.hpp"

namespace formats {

/// Records know nothing of comments and layout. So their text is compared with `bare`, which is the base
/// after their changes of meaning, and what still differs is brought into `merged` line by line, as far
/// as that changes no meaning. A notice names each comment that has to stay out.
std::string with_their_comments(const MergeDraft& merged, std::string_view bare, std::string_view theirs,
                                Notices& notices);

} // namespace formats

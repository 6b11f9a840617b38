#pragma once

#include "games/arma/motion.hpp"

namespace formats {
class Trace;
}

namespace formats::arma {

/// A chase gets a new target when the player is this far from the last one.
inline constexpr double retarget_distance = 0.5;

/// Runs the server's state machine for one skull, which needs no client. Gives the messages in order
/// of time, the first being the inert state, and tells the trace of each and of what else happens.
std::vector<Message> run_server(const Haunt& haunt, const Skull& skull, double duration, Trace& trace);

} // namespace formats::arma

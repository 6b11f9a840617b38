#include "games/gothic/vdf_format.hpp"

namespace formats::gothic {

const Format& vdf_format() {
    static const Format format{
        .name = "vdf",
        .title = "VDF archive",
        .extensions = "vdf mod",
        .recognise = [](const Probe& probe) { return probe.extension == "vdf" ? Match::by_name : Match::no; },
    };
    return format;
}

} // namespace formats::gothic

#include "games/cnc/mix_format.hpp"

namespace formats::cnc {

const Format& mix_format() {
    static const Format format{
        .name = "mix",
        .title = "MIX archive",
        .extensions = "mix mmx",
        .recognise = [](const Probe& probe) { return probe.extension == "mix" ? Match::by_name : Match::no; },
    };
    return format;
}

} // namespace formats::cnc

#include "games/cnc/ini_format.hpp"

namespace formats::cnc {

const Format& ini_format() {
    static const Format format{
        .name = "ini",
        .title = "Westwood INI",
        .extensions = "ini map mpr yrm",
        .recognise = [](const Probe& probe) { return probe.extension == "ini" ? Match::by_name : Match::no; },
    };
    return format;
}

} // namespace formats::cnc

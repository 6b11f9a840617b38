#include "games/gothic/gothic_formats.hpp"

namespace formats::gothic {
namespace {

const Format& zengin_format() {
    static const Format format{
        .name = "zengin",
        .title = "ZenGin archive",
        .extensions = "zen sav bin csl pml opf mat",
        .recognise =
            [](const Probe& probe) {
                return probe.head.starts_with("ZenGin Archive") ? Match::by_content : Match::no;
            },
    };
    return format;
}

} // namespace

Registry archive_formats() {
    return {&zengin_format()};
}

} // namespace formats::gothic

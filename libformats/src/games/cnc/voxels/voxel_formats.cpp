#include "games/cnc/voxels/voxel_formats.hpp"

namespace formats::cnc {
namespace {

const Format& vxl_format() {
    static const Format format{
        .name = "vxl",
        .title = "VXL model",
        .extensions = "vxl",
        .recognise =
            [](const Probe& probe) {
                return probe.head.starts_with("Voxel Animation") ? Match::by_content : Match::no;
            },
    };
    return format;
}

} // namespace

Registry voxel_formats() {
    return {&vxl_format()};
}

} // namespace formats::cnc

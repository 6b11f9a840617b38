#pragma once

#include <formats/finding.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

/// The voxel models of Tiberian Sun and Red Alert 2, as plain values: change them as you like, or fill in
/// empty ones. They are checked when they become bytes, and a mistake throws an Error that names the
/// section. Paths and names are UTF-8.
///
/// Each `rest` member is opaque. It holds what the game ignores in a file that was read, so that the same
/// bytes come back, and it is null in a new value.
namespace formats::voxel {

struct VxlSectionRest;
struct VxlRest;
struct HvaSectionRest;
struct HvaRest;

/// A cell of a grid, or a grid's size, along x (forward), y (left) and z (up).
using Cell = std::array<std::uint8_t, 3>;

/// x, y and z, in units of about one pixel on screen. The ground is at z = 0.
using Point = std::array<float, 3>;

/// Twelve numbers, row by row. Each row of four ends with its offset, so the offsets are 3, 7 and 11.
using Matrix = std::array<float, 12>;

/// Leaves a section where it is.
inline constexpr Matrix identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};

/// The `scale` of nearly every model.
inline constexpr float usual_scale = 1.0F / 12;

/// The `normals_mode` of Tiberian Sun's models.
inline constexpr std::uint8_t ts_normals = 2;
/// The `normals_mode` of Red Alert 2's models.
inline constexpr std::uint8_t ra2_normals = 4;

/// One filled cell.
struct Voxel {
    Cell cell{};             ///< From 0 to below the section's `size`.
    std::uint8_t colour = 0; ///< An index of the game's palette. 16 to 31 take the owner's colour.
    std::uint8_t normal = 0; ///< Which way it faces, as an index of the table of `normals_mode`.

    friend bool operator==(const Voxel&, const Voxel&) = default;
};

/// A part of a model that moves as one. A new one needs only `size` and `voxels`.
struct VxlSection {
    std::string name; ///< At most 16 characters of Windows-1252.
    Cell size{};      ///< Of the grid.
    /// Two corners of the box that the grid is stretched to fill. A new section that leaves both at zero
    /// is written with cells of one unit, standing on the ground with the origin under its middle.
    Point lower{};
    Point upper{};
    float scale = usual_scale; ///< Multiplies the offsets of the HVA. The game uses the first section's.
    /// Which table of normals lights it, from 1 to 4, or 0 for none. A new section whose normals are all 0
    /// is written with computed ones.
    std::uint8_t normals_mode = ra2_normals;
    std::vector<Voxel> voxels; ///< One to a cell, in any order. They are read by y, then x, then z.
    std::shared_ptr<const VxlSectionRest> rest;

    /// Points each voxel's normal along the slope around it, as is needed after a change of shape or of
    /// `normals_mode`. Throws an Error when the section could not be written.
    void compute_normals();
};

/// The colours that editors show a model in. The game uses its own.
struct VxlPalette {
    std::array<std::uint8_t, 2> remap{16, 31}; ///< The first and last index of the owner's colour.
    std::array<std::array<std::uint8_t, 3>, 256> colours{}; ///< Red, green and blue, up to 255.
};

/// A .vxl file: the shape of a model.
struct Vxl {
    std::vector<VxlSection> sections; ///< At least one.
    /// Nearly always one. A new model that leaves it black is written with colours like the games'.
    std::vector<VxlPalette> palettes{1};
    std::shared_ptr<const VxlRest> rest;

    /// Reads a file's bytes, or throws an Error with `name` and the offset of the fault.
    [[nodiscard]] static Vxl parse(std::string_view bytes, const std::string& name = "VXL");
    /// Reads a file, without its HVA.
    [[nodiscard]] static Vxl open(const std::string& path);
    /// The file's bytes. Throws an Error for a voxel outside its grid, two voxels in one cell, a name that
    /// does not fit, an unknown `normals_mode`, or no sections.
    [[nodiscard]] std::string bytes() const;
    /// Writes `bytes()` in place of whatever is there. After an Error, nothing has changed.
    void save(const std::string& path) const;
};

/// Moves the VXL section at the same index, whatever their names.
struct HvaSection {
    std::string name;           ///< At most 16 characters of Windows-1252.
    std::vector<Matrix> frames; ///< Its place in each frame. Every section has equally many.
    std::shared_ptr<const HvaSectionRest> rest;
};

/// A .hva file: where the sections of a model are, frame by frame.
struct Hva {
    std::vector<HvaSection> sections; ///< At least one.
    std::shared_ptr<const HvaRest> rest;

    /// Reads a file's bytes, or throws an Error with `name` and the offset of the fault.
    [[nodiscard]] static Hva parse(std::string_view bytes, const std::string& name = "HVA");
    /// Reads a file, without its VXL.
    [[nodiscard]] static Hva open(const std::string& path);
    /// How many frames the first section has.
    [[nodiscard]] std::uint32_t frame_count() const;
    /// The file's bytes. Throws an Error for sections with different numbers of frames, a name that does
    /// not fit, no sections, or no frames.
    [[nodiscard]] std::string bytes() const;
    /// Writes `bytes()` in place of whatever is there. After an Error, nothing has changed.
    void save(const std::string& path) const;
};

/// A VXL with its HVA, which is what the game loads.
struct Model {
    Vxl vxl;
    /// When it is left empty, a new VXL is saved with one frame in which nothing moves, and a VXL that was
    /// read is saved alone.
    Hva hva;

    /// Reads a VXL, and the HVA of the same name in any letter case if there is one beside it.
    [[nodiscard]] static Model open(const std::string& vxl_path);
    /// Writes the VXL and the HVA beside it in place of whatever is there: both, or after an Error neither.
    /// It is also an Error when a change has left the HVA with fewer sections than the VXL.
    void save(const std::string& vxl_path) const;
};

} // namespace formats::voxel

#include "workspace/workspace.hpp"

#include "base/io/paths.hpp"
#include "base/text/table_reader.hpp"
#include "base/text/text.hpp"
#include "codecs/archive/container.hpp"
#include "workspace/format.hpp"
#include "workspace/model_cache.hpp"
#include "workspace/settings.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <mutex>
#include <unordered_map>
#include <utility>

namespace formats {
namespace {

constexpr std::uint64_t probe_size = std::uint64_t{1} << 16;
constexpr std::size_t large_file_size = std::size_t{1} << 22;

// What a checkout holds in place of a large file when Git LFS is off, as it is by default in CI.
constexpr std::string_view lfs_pointer_start = "version https://git-lfs";
constexpr std::size_t largest_lfs_pointer = 1024;

void refuse_lfs_pointer(const std::string& path, std::string_view bytes) {
    if (bytes.starts_with(lfs_pointer_start)) {
        throw Error({.file = path},
                    "this is a Git LFS pointer, not the file itself: run 'git lfs pull', or give "
                    "actions/checkout 'lfs: true'");
    }
}

struct Listing {
    std::vector<FolderEntry> entries;
    std::unordered_map<std::string_view, std::size_t, AnyCase, AnyCase> by_name;
};

} // namespace

struct Workspace::State {
    Registry registry;
    std::mutex mutex;
    std::map<std::string, Source> staged; // By real path: one file can be reached in many ways.
    std::map<std::string, Source> streams;
    std::map<std::string, Listing> listings;
    std::list<std::map<std::string, Listing>> old_listings; // Callers may still refer to them.
    ModelCache models;
    std::mutex identities_mutex;
    std::unordered_map<std::string, std::string> identities;
    Source latest_large;
    std::map<std::string, FileUse> uses; // By real path.
    // As spelt: a real path is slow to find, and few runs write.
    std::vector<std::pair<std::string, FileUse>> new_uses;

    void note_use(const std::string& path, FileUse use) {
        use.stamp = stamp_of(path);
        const std::scoped_lock lock(mutex);
        new_uses.emplace_back(path, use);
    }

    /// A report reads a file again for its excerpts, so the latest large one is kept.
    Source read_from_disk(const std::string& path) {
        std::unique_lock lock(mutex);
        if (latest_large.owner && latest_large.path == path) {
            return latest_large;
        }
        lock.unlock();
        note_use(path, {.is_read = true});
        Source source = read_file(path);
        refuse_lfs_pointer(path, source.bytes);
        if (source.bytes.size() >= large_file_size) {
            lock.lock();
            latest_large = source;
        }
        return source;
    }

    void add_staged(const std::string& folder, std::vector<FolderEntry>& entries) const {
        const std::string start = join_path(real_path(folder), "");
        for (auto file = staged.lower_bound(start); file != staged.end() && file->first.starts_with(start);
             ++file) {
            const std::size_t slash = file->first.find('/', start.size());
            std::string name = file->first.substr(start.size(), slash - start.size());
            const auto place = std::ranges::lower_bound(entries, name, {}, &FolderEntry::name);
            if (file->second.path != "-" && (place == entries.end() || place->name != name)) {
                entries.insert(place, {.name = std::move(name), .is_folder = slash != std::string::npos});
            }
        }
    }

    const Listing& listing(const std::string& folder) {
        const std::scoped_lock lock(mutex);
        if (const auto known = listings.find(folder); known != listings.end()) {
            return known->second;
        }
        const FileKind kind = file_kind(folder);
        auto entries = kind == FileKind::folder ? list_folder(folder) : std::vector<FolderEntry>{};
        if (kind != FileKind::file && !staged.empty()) {
            add_staged(folder, entries);
        }
        Listing& added = listings[folder];
        added.entries = std::move(entries);
        for (std::size_t i = 0; i < added.entries.size(); ++i) {
            added.by_name.emplace(added.entries[i].name, i);
        }
        return added;
    }
};

struct Workspace::MemberPath {
    std::shared_ptr<const Container> container;
    std::size_t index = 0;
    std::string on_disk; ///< The outermost container.
};

Workspace::Workspace(Registry registry) : state_(std::make_unique<State>()) {
    state_->registry = std::move(registry);
}

Workspace::~Workspace() = default;

const Registry& Workspace::registry() const {
    return state_->registry;
}

std::optional<Source> Workspace::in_memory(const std::string& path) {
    const std::scoped_lock lock(state_->mutex);
    if (!state_->staged.empty()) {
        if (const auto staged = state_->staged.find(identity(path)); staged != state_->staged.end()) {
            return Source{path, staged->second.bytes, staged->second.owner};
        }
    }
    if (path != "-" && !is_stream(path)) {
        return std::nullopt;
    }
    if (!state_->streams.contains(path)) {
        state_->streams.emplace(path, path == "-" ? read_standard_input() : read_file(path));
    }
    return state_->streams.at(path);
}

std::optional<Workspace::MemberPath> Workspace::find_member(const std::string& path) {
    std::shared_ptr<const Container> inside;
    std::size_t name_start = 0;
    std::string on_disk;
    for (std::size_t slash = path.find('/', 1); slash != std::string::npos;
         slash = path.find('/', slash + 1)) {
        const std::string prefix = path.substr(0, slash);
        const bool is_file = inside ? inside->find(prefix.substr(name_start)).has_value()
                                    : in_memory(prefix) || file_kind(prefix) == FileKind::file;
        if (is_file) {
            on_disk = inside ? on_disk : prefix;
            inside = container(prefix);
            name_start = slash + 1;
            if (!inside) {
                return std::nullopt;
            }
        }
    }
    const auto index = inside ? inside->find(path.substr(name_start)) : std::nullopt;
    return index ? std::optional(MemberPath{inside, *index, on_disk}) : std::nullopt;
}

FileKind Workspace::kind(const std::string& path) {
    if (in_memory(path)) {
        return FileKind::file;
    }
    if (const FileKind on_disk = file_kind(path); on_disk != FileKind::missing) {
        return on_disk;
    }
    if (find_member(path)) {
        return FileKind::file;
    }
    return list(path).empty() ? FileKind::missing : FileKind::folder; // Staged files make their folders.
}

bool Workspace::is_member(const std::string& path) {
    return file_kind(path) == FileKind::missing && find_member(path);
}

std::string Workspace::enclosing_folder(std::string path) {
    // Not by `kind`, which would open the containers on the way.
    std::string folder = path;
    for (; path != folder_of(path) && file_kind(path) != FileKind::folder;
         path = std::string(folder_of(path))) {
        if (in_memory(path) || file_kind(path) == FileKind::file) {
            folder = folder_of(path);
        }
    }
    return folder;
}

const std::string& Workspace::identity(const std::string& path) {
    std::unique_lock lock(state_->identities_mutex);
    if (const auto known = state_->identities.find(path); known != state_->identities.end()) {
        return known->second;
    }
    lock.unlock();
    std::string real = real_path(path);
    lock.lock();
    return state_->identities.try_emplace(path, std::move(real)).first->second;
}

bool Workspace::holds(const std::string& folder, const std::string& path) {
    return join_path(identity(path), "").starts_with(join_path(identity(folder), ""));
}

bool Workspace::is_game_file(const Settings& settings, const std::string& mod_folder,
                             const std::string& path) {
    // A folder may be put together from links to files that are elsewhere.
    const auto leads_through = [&](const std::string& folder, std::string way) {
        while (!holds(folder, way) && way != folder_of(way) && file_name(way) != "..") {
            way = std::string(folder_of(way));
        }
        return holds(folder, way);
    };
    return std::ranges::any_of(settings.game_dirs, [&](const std::string& game) {
        return leads_through(game, path) && !(holds(game, mod_folder) && leads_through(mod_folder, path));
    });
}

RandomAccessPtr Workspace::open(const std::string& path) {
    RandomAccessPtr file = open_as_is(path);
    if (file->size() <= largest_lfs_pointer) {
        refuse_lfs_pointer(path, file->read(0, file->size(), "its content"));
    }
    return file;
}

RandomAccessPtr Workspace::open_as_is(const std::string& path) {
    if (auto source = in_memory(path)) {
        return open_memory(std::move(*source));
    }
    const auto member = file_kind(path) == FileKind::missing ? find_member(path) : std::nullopt;
    state_->note_use(member ? member->on_disk : path, {.holds_input = member.has_value()});
    return member ? member->container->open(member->index, path) : open_file(path);
}

Source Workspace::read(const std::string& path) {
    if (auto source = in_memory(path)) {
        return std::move(*source);
    }
    if (file_kind(path) != FileKind::missing) {
        return state_->read_from_disk(path);
    }
    const RandomAccessPtr member = open(path);
    return make_source(path, member->read(0, member->size(), "its content"));
}

const std::vector<FolderEntry>& Workspace::list(const std::string& folder) {
    return state_->listing(folder).entries;
}

std::optional<std::string> Workspace::find_entry(const std::string& folder, std::string_view name) {
    if (name == "." || name == "..") {
        return name == "." ? folder : join_path(folder, name);
    }
    const Listing& listing = state_->listing(folder);
    const auto found = listing.by_name.find(name);
    if (found == listing.by_name.end()) {
        return std::nullopt;
    }
    // Where a folder holds one name in several cases, the exact one wins.
    const auto exact = std::ranges::lower_bound(listing.entries, name, {}, &FolderEntry::name);
    const bool is_exact = exact != listing.entries.end() && exact->name == name;
    return join_path(folder, is_exact ? name : listing.entries[found->second].name);
}

std::optional<std::string> Workspace::find(const std::string& folder, std::string_view name) {
    if (list(folder).empty() && kind(folder) == FileKind::file) {
        std::string member(name);
        std::ranges::replace(member, '\\', '/');
        const auto inside = container(folder);
        const auto index = inside ? inside->find(member) : std::nullopt;
        if (!index) {
            return std::nullopt;
        }
        const Member& found = inside->members()[*index];
        return folder + "/" + (found.is_name_known ? found.name : member);
    }
    const std::size_t slash = name.find_first_of("/\\");
    const auto entry = slash == 0 ? std::optional(folder) : find_entry(folder, name.substr(0, slash));
    return entry && slash != std::string_view::npos ? find(*entry, name.substr(slash + 1)) : entry;
}

std::vector<std::string> Workspace::walk(const std::string& folder, std::vector<Error>* unreadable) {
    try {
        list(folder);
    } catch (const Error& error) {
        if (unreadable != nullptr) {
            unreadable->push_back(error);
        }
        return {};
    }
    std::vector<std::string> files;
    for (const FolderEntry& entry : list(folder)) {
        if (entry.name.starts_with('.') || (entry.is_folder && entry.is_link)) {
            continue;
        }
        if (entry.is_folder) {
            const std::vector<std::string> below = walk(join_path(folder, entry.name), unreadable);
            files.insert(files.end(), below.begin(), below.end());
        } else {
            files.push_back(join_path(folder, entry.name));
        }
    }
    return files;
}

const Format* Workspace::detect(const std::string& path) {
    return detect(*open_as_is(path), path);
}

const Format* Workspace::detect(const RandomAccess& content, const std::string& name) const {
    const std::string extension = extension_of(name);
    const std::string head = content.read(0, std::min(content.size(), probe_size), "its start");
    const Format* best = nullptr;
    int best_rank = 0;
    for (const Format* format : registry()) {
        if (head.starts_with(lfs_pointer_start) && has_word(format->extensions, extension)) {
            return format; // Reading it says what it is.
        }
        const Match match = format->recognise({extension, head, content.size()});
        // The extension also settles it when two formats know the content.
        const int rank =
            2 * static_cast<int>(match) + static_cast<int>(has_word(format->extensions, extension));
        if (match != Match::no && rank > best_rank) {
            best = format;
            best_rank = rank;
        }
    }
    return best;
}

std::any Workspace::any_model(std::type_index type, const std::string& key,
                              const std::vector<std::string>* files, const std::function<std::any()>& load) {
    return state_->models.find_or_load(type, key, [&] {
        ModelCache::Entry entry{.model = load(), .files = std::nullopt};
        if (files != nullptr) {
            entry.files.emplace();
            for (const std::string& file : *files) {
                entry.files->push_back(identity(file));
            }
        }
        return entry;
    });
}

std::shared_ptr<const Container> Workspace::container(const std::string& path) {
    return *model_of<std::shared_ptr<const Container>>({path}, path, [&] {
        const Format* format = detect(path);
        const bool is_container = format != nullptr && format->open_container != nullptr;
        return is_container ? format->open_container(*this, open(path)) : nullptr;
    });
}

std::vector<Source> Workspace::user_tables(const Settings& settings, std::string_view first_column) {
    std::vector<Source> tables;
    for (const std::string& path : settings.tables) {
        Source table = as_utf8(read(path));
        TableReader rows(table);
        if (!rows.next_row() || rows.cell_count() < 2) {
            rows.fail("expected a header row with tabs between the column names");
        }
        if (equal_any_case(rows.cell(0), first_column)) {
            tables.push_back(std::move(table));
        }
    }
    return tables;
}

void Workspace::stage(const std::string& path, std::string bytes) {
    set_staged(path, make_source(path, std::move(bytes)));
}

void Workspace::unstage(const std::string& path) {
    set_staged(path, std::nullopt);
}

void Workspace::set_staged(const std::string& path, std::optional<Source> source) {
    state_->note_use(path,
                     {}); // So that saving these bytes does not undo what another program writes meanwhile.
    const std::string& real = identity(path);
    const std::scoped_lock lock(state_->mutex);
    const bool was_staged = state_->staged.erase(real) > 0;
    if (was_staged != source.has_value() && file_kind(path) == FileKind::missing) {
        state_->old_listings.emplace_back().swap(state_->listings);
    }
    if (source) {
        state_->staged.emplace(real, std::move(*source));
    }
    state_->models.drop_readers_of(real);
}

std::vector<Source> Workspace::staged() {
    const std::scoped_lock lock(state_->mutex);
    std::vector<Source> sources;
    for (const auto& [real, source] : state_->staged) {
        sources.push_back(source);
    }
    return sources;
}

void Workspace::note_written(const std::string& real) {
    const bool is_used = use_of(real).has_value();
    const std::scoped_lock lock(state_->mutex);
    if (is_used) {
        state_->uses.at(real).stamp = stamp_of(real);
    }
    if (!state_->listings.empty()) {
        state_->old_listings.emplace_back().swap(state_->listings);
    }
    state_->staged.erase(real);
    state_->latest_large = {};
    state_->models.drop_readers_of(real);
}

std::optional<FileUse> Workspace::use_of(const std::string& real) {
    const std::scoped_lock lock(state_->mutex);
    for (const auto& [path, use] : std::exchange(state_->new_uses, {})) {
        FileUse& first = state_->uses.emplace(identity(path), use).first->second;
        first.is_read = first.is_read || use.is_read;
        first.holds_input = first.holds_input || use.holds_input;
    }
    const auto found = state_->uses.find(real);
    return found == state_->uses.end() ? std::nullopt : std::optional(found->second);
}

} // namespace formats

#include "base/io/native_file.hpp"
#include "support/support.hpp"
#include "verbs/registry.hpp"
#include "workspace/transaction.hpp"

using namespace formats;
using namespace testing;
namespace fs = std::filesystem;
using Names = std::vector<std::string>;

TEST_CASE("nothing changes before the commit, and nothing is left after a failure", "[workspace]") {
    const TempFolder folder;
    const std::string path = folder.write("a.ini", "old");
    {
        Transaction files;
        files.write(path, "new");
        CHECK(folder.read("a.ini") == "old");
        CHECK_THROWS(files.write(folder.path("deep/er/b.ini"), [](Sink& out) {
            out.fill('x', 1 << 20);
            throw Error("bad input");
        }));
    }
    CHECK(folder.names() == Names{"a.ini"});
    CHECK(!fs::exists(native_path(folder.path("deep"))));
    CHECK(folder.read("a.ini") == "old");
}

TEST_CASE("when a later file cannot be replaced, the earlier ones are put back", "[workspace]") {
    const TempFolder folder;
    {
        Transaction files;
        files.write(folder.write("a.ini", "old"), "new");
        files.write(folder.path("b.ini"), "new");
        files.write(folder.path("c.ini"), "new");
        folder.write("c.ini/in the way", "");
        CHECK_THROWS_WITH(files.commit(), has("c.ini: cannot write"));
    }
    CHECK(folder.read("a.ini") == "old");
    CHECK(folder.names() == Names{"a.ini", "c.ini/in the way"});
}

TEST_CASE("a file that changed after it was read is not replaced", "[workspace]") {
    const TempFolder folder;
    Workspace workspace(all_formats());
    workspace.read(folder.write("b.ini", "old"));
    folder.write("b.ini", "saved meanwhile");
    Transaction files(workspace, WriteAs::update, true);
    files.write(folder.write("a.ini", "old"), "new");
    files.write(folder.path("./b.ini"), "new");
    CHECK_THROWS_WITH(files.commit(), has("b.ini: another program changed it"));
    CHECK(folder.read("a.ini") == "old");
    CHECK(folder.read("b.ini") == "saved meanwhile");
    CHECK(folder.names() == Names{"a.ini", "b.ini"});
}

TEST_CASE("a backup takes no name that another output has", "[workspace]") {
    const TempFolder folder;
    Workspace workspace(all_formats());
    Transaction files(workspace, WriteAs::unnamed, false);
    files.write(folder.write("a.ini", "old"), "new");
    files.write(folder.path("a.ini.bak"), "a member");
    files.commit();
    CHECK(folder.read("a.ini.bak") == "a member");
    CHECK(folder.read("a.ini.2.bak") == "old");
}

TEST_CASE("a replaced file keeps its permissions, and a link stays a link", "[workspace]") {
    const TempFolder folder;
    const fs::path real = native_path(folder.write("real.ini", "old"));
    const fs::perms permissions = fs::perms::owner_all | fs::perms::group_read;
    fs::permissions(real, permissions);
    fs::create_symlink(real, native_path(folder.path("link.ini")));
    Transaction files;
    files.write(folder.path("link.ini"), "new");
    files.commit();
    CHECK(folder.read("real.ini") == "new");
    CHECK(fs::is_symlink(native_path(folder.path("link.ini"))));
    CHECK(fs::status(real).permissions() == permissions);
}

TEST_CASE("read-only files and names that differ only in case are refused", "[workspace]") {
    const TempFolder folder;
    fs::permissions(native_path(folder.write("locked.ini", "old")), fs::perms::owner_read);
    Transaction files;
    CHECK_THROWS_WITH(files.write(folder.path("locked.ini"), "new"), has("it is read-only"));
    files.write(folder.path("a.ini"), "1");
    CHECK_THROWS_WITH(files.write(folder.path("A.INI"), "2"), has("two outputs would have this name"));
}

/* MAT files. The Octave tests exchange them with other programs. */
#include "blazer/interop.h"
#include "blazer/sparse.h"
#include "support/host.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define EACH_VERSION(version) for (blz_mat_version version = 0; version <= BLZ_MAT_7_3; version++)
#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)

static char folder[64];
static char file[96];

static int make_folder(void **state)
{
    snprintf(folder, sizeof folder, "/tmp/blazer-mat-XXXXXX");
    if (!mkdtemp(folder))
        return -1;
    snprintf(file, sizeof file, "%s/saved.mat", folder);
    return fixture_set_up(state);
}

/* Fails if a draft was left. */
static int remove_folder(void **state)
{
    unlink(file);
    return fixture_tear_down(state) | rmdir(folder);
}

static blz_status save(blz_mat_version version, const char *name, blz_array *x)
{
    return blz_save_mat(file, version, 1, &name, &x);
}

static blz_array *loaded(const char *name)
{
    blz_array *x;

    EXPECT_OK(blz_load_mat(NULL, file, name, &x));
    return own(x);
}

static struct stat facts_of(const char *name)
{
    struct stat facts;

    assert_int_equal(lstat(name, &facts), 0);
    return facts;
}

static void test_every_type_and_shape_comes_back(NO_STATE)
{
    const blz_shape shapes[] = {SHAPE(1, 1), SHAPE(3, 2), SHAPE(2, 1, 3, 1, 2), SHAPE(0, 3),
                                SHAPE(2, 0, 4)};

    EACH_VERSION(version)
    {
        for (int i = 0; i < COUNT_OF(shapes) * BLZ_TYPE_COUNT; i++) {
            const blz_type type = (blz_type)(i % BLZ_TYPE_COUNT);
            host_array values = host_zeros(type, shapes[i / BLZ_TYPE_COUNT]);

            describe_case("version %d, %s, case %d", version, blz_type_name(type), i);
            for (int k = 0; k < values.numel * blz_part_count(type); k++)
                set_part(&values, k / blz_part_count(type), k % blz_part_count(type),
                         k % 3 == 0 ? 1e30L : k - 2);
            EXPECT_OK(save(version, "x", to_device(&values)));
            if (version == BLZ_MAT_7_3 && values.numel == 0)
                values.type = blz_real_type(type);

            const host_array back = download(loaded("x"));
            EXPECT_SAME(&back, &values);
        }
    }
}

static void test_sparse_matrices_come_back(NO_STATE)
{
    const int64_t starts[] = {0, 2, 2, 3};
    const int64_t rows[] = {0, 3, 1};

    EACH_VERSION(version)
    {
        for (int i = 0; i < 2 * (BLZ_LOGICAL + 1); i++) {
            const blz_type type = (blz_type)(i / 2);
            const int64_t count = i % 2 ? 3 : 0;
            host_array values = host_zeros(type, SHAPE(3, 1));
            host_array back = host_zeros(type, SHAPE(3, 1));
            int64_t places[2][4] = {{0}};
            blz_array *a;

            describe_case("version %d, %s, %d values", version, blz_type_name(type), (int)count);
            for (int k = 0; k < count; k++)
                set_part(&values, k, k % blz_part_count(type), k + 1.5);
            EXPECT_OK(blz_sparse_upload(NULL, type, 5, 3, count ? starts : places[0], rows,
                                        values.data, &a));
            EXPECT_OK(save(version, "a", own(a)));

            a = loaded("a");
            assert_int_equal(blz_array_type(a), type);
            assert_true(blz_array_dims(a)[0] == 5 && blz_array_dims(a)[1] == 3);
            EXPECT_OK(blz_sparse_download(a, count, places[0], places[1], back.data));
            EXPECT_SAME(&back, &values);
            assert_true(count == 0 || (memcmp(places[0], starts, sizeof starts) == 0 &&
                                       memcmp(places[1], rows, sizeof rows) == 0));
        }
    }
}

static void test_a_list_describes_the_variables(NO_STATE)
{
    const char *names[] = {"a", "b_2"};
    blz_array *arrays[] = {counting(SHAPE(2, 3, 4)), upload(BLZ_LOGICAL, SHAPE(1, 1), "\1")};
    blz_mat_variable *list;
    blz_array *x;
    int count;

    EACH_VERSION(version)
    {
        EXPECT_OK(blz_save_mat(file, version, 2, names, arrays));
        EXPECT_OK(blz_list_mat(file, &count, &list));
        assert_int_equal(count, 2);
        assert_string_equal(list[1].name, "b_2");
        assert_true(list[0].rank == 3 && list[0].dims[2] == 4 && list[1].type == BLZ_LOGICAL);
        blz_free_mat_list(count, list);
        EXPECT_VALUES(loaded("b_2"), 1);
        EXPECT_ERROR(blz_load_mat(NULL, file, "c", &x), BLZ_ERR_ARGUMENT, "no variable 'c'");

        EXPECT_OK(blz_save_mat(file, version, 0, NULL, NULL));
        EXPECT_OK(blz_list_mat(file, &count, &list));
        assert_int_equal(count, 0);
    }
}

static void test_a_file_cut_anywhere_is_an_error_and_nothing_is_printed(NO_STATE)
{
    blz_array *values = counting(SHAPE(9, 5));
    FILE *printed = tmpfile();
    const int errors = dup(STDERR_FILENO);
    int missed = 0;
    blz_array *x;

    EACH_VERSION(version)
    {
        EXPECT_OK(save(version, "x", values));
        dup2(fileno(printed), STDERR_FILENO);
        for (off_t size = facts_of(file).st_size - 1; size >= 0; size -= version ? 37 : 1) {
            const bool is_cut = truncate(file, size) == 0;
            const char *words = size == 128 && !version ? "no variable" : "truncated";
            missed += !is_cut || blz_load_mat(NULL, file, "x", &x) != BLZ_ERR_ARGUMENT ||
                      !strstr(blz_last_error(), words);
        }
        dup2(errors, STDERR_FILENO);
    }
    assert_int_equal(missed, 0);
    assert_int_equal(lseek(fileno(printed), 0, SEEK_END), 0);
    fclose(printed);
    close(errors);
}

static void overwrite(off_t position, const void *bytes, size_t count)
{
    const int descriptor = open(file, O_WRONLY);

    assert_int_equal(pwrite(descriptor, bytes, count, position), count);
    close(descriptor);
}

static void test_damaged_and_foreign_files(NO_STATE)
{
    enum { FIRST_SIZE_AT = 160 };
    blz_array *x;

    EXPECT_ERROR(blz_load_mat(NULL, file, "x", &x), BLZ_ERR_ARGUMENT, "cannot open");
    EXPECT_ERROR(blz_load_mat(NULL, folder, "x", &x), BLZ_ERR_ARGUMENT, "no ordinary file");
    EXPECT_OK(save(BLZ_MAT_5, "x", counting(SHAPE(9, 5))));
    overwrite(FIRST_SIZE_AT, &(int32_t){INT32_MAX}, sizeof(int32_t));
    EXPECT_ERROR(blz_load_mat(NULL, file, "x", &x), BLZ_ERR_ARGUMENT, "do not match its size");
    overwrite(124, "text", 4);
    EXPECT_ERROR(blz_load_mat(NULL, file, "x", &x), BLZ_ERR_ARGUMENT, "no MAT file");
}

static void test_a_failed_save_leaves_the_file_as_it_was(NO_STATE)
{
    static const char *const bad_names[] = {
        "",
        "2x",
        "_x",
        "a b",
        "a/b",
        "end",
        "caf\xc3\xa9",
        "a123456789b123456789c123456789d123456789e123456789f123456789g123"};
    blz_array *x = ROW(1, -2);
    blz_array *large = counting(SHAPE(100000, 1));
    struct rlimit limit;

    getrlimit(RLIMIT_FSIZE, &limit);
    EACH_VERSION(version)
    {
        EXPECT_OK(save(version, "kept", x));
        for (int i = 0; i < COUNT_OF(bad_names); i++)
            EXPECT_ERROR(save(version, bad_names[i], x), BLZ_ERR_ARGUMENT, "cannot name");
        EXPECT_ERROR(
            blz_save_mat(file, version, 2, (const char *[]){"a", "a"}, (blz_array *[]){x, x}),
            BLZ_ERR_ARGUMENT, "twice");
        EXPECT_ERROR(save(version, "x", NULL), BLZ_ERR_ARGUMENT, "NULL");
        EXPECT_ERROR(save(version, "x", unary("sqrt", x)), BLZ_ERR_DOMAIN, "sqrt");

        void (*handler)(int) = signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 16, limit.rlim_max});
        const blz_status on_full_disk = save(version, "x", large);
        setrlimit(RLIMIT_FSIZE, &limit);
        signal(SIGXFSZ, handler);
        assert_int_equal(on_full_disk, BLZ_ERR_ARGUMENT);
        EXPECT_VALUES(loaded("kept"), 1, -2);
    }
    EXPECT_ERROR(save(BLZ_MAT_5, "x", filled(BLZ_DOUBLE, SHAPE(1 << 28, 1), 0)), BLZ_ERR_LIMIT,
                 "7.3");
    EXPECT_ERROR(blz_save_mat(folder, BLZ_MAT_5, 0, NULL, NULL), BLZ_ERR_ARGUMENT, "ordinary");
}

static void test_a_replacement_keeps_permissions_and_links(NO_STATE)
{
    const mode_t mask = umask(022);
    char link[sizeof file];

    snprintf(link, sizeof link, "%s/link.mat", folder);
    EXPECT_OK(save(BLZ_MAT_5, "x", ROW(1, 2)));
    umask(mask);
    assert_int_equal(facts_of(file).st_mode & 0777, 0644);
    assert_int_equal(chmod(file, 0640) | symlink(file, link), 0);

    EACH_VERSION(version)
    {
        const ino_t before = facts_of(file).st_ino;
        EXPECT_OK(
            blz_save_mat(link, version, 1, (const char *[]){"y"}, (blz_array *[]){ROW(3, 4)}));
        assert_true(S_ISLNK(facts_of(link).st_mode) && facts_of(file).st_ino != before);
        assert_int_equal(facts_of(file).st_mode & 0777, 0640);
        EXPECT_VALUES(loaded("y"), 3, 4);
    }
    unlink(link);
}

static void test_a_link_to_no_file_yet_is_kept(NO_STATE)
{
    const char *const targets[] = {file, strrchr(file, '/') + 1};
    char link[sizeof file];

    snprintf(link, sizeof link, "%s/link.mat", folder);
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        assert_int_equal(symlink(targets[i], link), 0);
        EXPECT_OK(
            blz_save_mat(link, BLZ_MAT_5, 1, (const char *[]){"y"}, (blz_array *[]){ROW(3, 4)}));
        assert_true(S_ISLNK(facts_of(link).st_mode));
        EXPECT_VALUES(loaded("y"), 3, 4);
        assert_int_equal(unlink(link) | unlink(file), 0);
    }
}

static const struct CMUnitTest tests[] = {
    IN_FOLDER(test_every_type_and_shape_comes_back),
    IN_FOLDER(test_sparse_matrices_come_back),
    IN_FOLDER(test_a_list_describes_the_variables),
    IN_FOLDER(test_a_file_cut_anywhere_is_an_error_and_nothing_is_printed),
    IN_FOLDER(test_damaged_and_foreign_files),
    IN_FOLDER(test_a_failed_save_leaves_the_file_as_it_was),
    IN_FOLDER(test_a_replacement_keeps_permissions_and_links),
    IN_FOLDER(test_a_link_to_no_file_yet_is_kept),
};
TEST_GROUP(mat_files, tests);

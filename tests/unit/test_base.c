#include "support.h"

typedef struct Sum {
    FrayJob job;
    int next, total;
} Sum;

static bool add_one_more(void *state) {
    Sum *sum = state;
    sum->total += ++sum->next;
    return sum->next == 100;
}

TEST(jobs_give_the_same_result_with_any_number_of_workers) {
    for (int workers = 0; workers <= 3; workers++) {
        FrayJobs *jobs = fray_jobs_create(workers, &error);
        Sum sums[20];
        for (int i = 0; i < COUNT_OF(sums); i++) {
            sums[i] = (Sum){.job = {.step = add_one_more, .state = &sums[i]}};
            fray_jobs_submit(jobs, &sums[i].job);
        }
        fray_jobs_finish(jobs, &sums[10].job);
        assert_int_equal(sums[10].total, 5050);
        fray_jobs_destroy(jobs);
        for (int i = 0; i < COUNT_OF(sums); i++)
            assert_int_equal(sums[i].total, 5050);
    }
    assert_refused(fray_jobs_create(99, &error), "from 0 to 16");
}

TEST(with_no_workers_a_pump_is_one_slice) {
    FrayJobs *jobs = fray_jobs_create(0, &error);
    Sum sum = {.job = {.step = add_one_more, .state = &sum}};
    fray_jobs_submit(jobs, &sum.job);
    for (int slice = 1; slice <= 100; slice++) {
        assert_false(fray_jobs_is_done(jobs, &sum.job));
        fray_jobs_pump(jobs);
        assert_int_equal(sum.next, slice);
    }
    assert_true(fray_jobs_is_done(jobs, &sum.job));
    fray_jobs_destroy(jobs);
}

#define SAVED(literal)                                                                                                 \
    { (const uint8_t *)(literal), sizeof(literal) - 1 }

TEST(text_loads_as_people_save_it) {
    static const struct {
        const uint8_t *bytes;
        size_t size;
    } files[] = {
        SAVED("é€\nb"),
        SAVED("\xef\xbb\xbfé€\r\nb"),
        SAVED("\xe9\x80\rb"),
        SAVED("\xff\xfe\xe9\0\xac\x20\r\0\n\0b\0"),
        SAVED("\xfe\xff\0\xe9\x20\xac\0\n\0b"),
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        char *text = fray_text_decode(files[i].bytes, files[i].size, &error);
        assert_string_equal(text, "é€\nb");
        free(text);
    }
    assert_refused(fray_text_decode((const uint8_t *)"a\nb\0c", 5, &error), "line 2 has a zero byte");
}

TEST(copied_text_stays_whole_and_printable) {
    char out[6];
    fray_text_copy(out, sizeof out, "a\tbc€");
    assert_string_equal(out, "a bc");
    fray_text_copy(out, sizeof out, "\xc0\x80");
    assert_string_equal(out, "\xef\xbf\xbd");
}

TEST(numbers_must_be_whole_texts_in_range) {
    float real;
    int whole;
    assert_ok(fray_parse_float("0.05", "X", 0.05f, 1, &real, &error));
    assert_refused(fray_parse_float("nan", "X", 0, 1, &real, &error), "X must be a number");
    assert_refused(fray_parse_float("inf", "X", 0, 1, &real, &error), "from 0 to 1");
    assert_refused(fray_parse_float("0,5", "X", 0, 1, &real, &error), "a point for decimals");
    assert_refused(fray_parse_int("1.5", "N", 0, 9, &whole, &error), "a whole number from 0 to 9");
    assert_refused(fray_parse_int("1e99", "N", 0, 9, &whole, &error), "a whole number from 0 to 9");
}

TEST(files_are_refused_by_name_and_cause) {
    FrayBytes bytes;
    FrayPath path = scratch_file("five", "12345");
    assert_ok(fray_file_read(path.text, 5, &bytes, &error));
    assert_memory_equal(bytes.items, "12345", 5);
    fray_bytes_free(&bytes);
    assert_refused(fray_file_read(path.text, 4, &bytes, &error), "five: is larger than the limit");
    assert_refused(fray_file_read("/dev/zero", 1 << 20, &bytes, &error), "larger than the limit");
    assert_refused(fray_file_read("tests", 1 << 20, &bytes, &error), "tests: cannot be read");
    path = scratch("no/such/folder");
    assert_refused(fray_file_write(path.text, "", 0, &error), "folder: cannot be written: No such file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_give_the_same_result_with_any_number_of_workers),
        cmocka_unit_test(with_no_workers_a_pump_is_one_slice),
        cmocka_unit_test(text_loads_as_people_save_it),
        cmocka_unit_test(copied_text_stays_whole_and_printable),
        cmocka_unit_test(numbers_must_be_whole_texts_in_range),
        cmocka_unit_test(files_are_refused_by_name_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

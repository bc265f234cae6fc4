#include "core/report/accuracy.h"

#include "core/report/device.h"

static bool has_word(const char *name, const char *words) {
    g_autofree char *lower = g_ascii_strdown(text_or(name, ""), -1);
    g_auto(GStrv) parts = g_strsplit(g_strcanon(lower, G_CSET_a_2_z, ' '), " ", -1);
    for (char **part = parts; *part; part++)
        if (**part && text_is_among(*part, words))
            return true;
    return false;
}

int direction_from_name(const char *metric, const char *unit) {
    static const char LESS[] =
        "error err loss drop wer cer perplexity ppl mse rmse mae nme epe lpips fid distance";
    static const char MORE[] = "accuracy acc top map ap precision recall iou miou union psnr snr "
                               "signal ssim similarity f bleu dice pck auc";
    if (has_word(metric, LESS) || has_word(unit, LESS))
        return -1;
    return has_word(metric, MORE) || has_word(unit, MORE);
}

int direction_from_text(const char *higher_is_better) {
    return text_same(higher_is_better, "true") - text_same(higher_is_better, "false");
}

int accuracy_direction(const Accuracy *accuracy) {
    return accuracy->direction ? accuracy->direction : accuracy->usual_direction;
}

const Accuracy *accuracy_find(const Report *report, const Accuracy *like) {
    FOR_EACH (const Accuracy, accuracy, report->accuracy)
        if (!like || (text_same(accuracy->metric, like->metric) &&
                      (!accuracy->unit || !like->unit || text_same(accuracy->unit, like->unit))))
            return accuracy;
    return NULL;
}

static bool is_share(const Accuracy *accuracy) {
    static const char SHARES[] =
        "accuracy acc top map ap precision recall iou miou f dice pck auc wer cer";
    return accuracy->unit ? text_same(accuracy->unit, "%")
                          : accuracy->value <= 100 && has_word(accuracy->metric, SHARES);
}

// Without a "%", only a metric that is a share can leap tenfold by being written another way.
static bool is_fraction_beside(const Accuracy *fraction, const Accuracy *percentage) {
    return !fraction->unit && fraction->value <= 1 && percentage->value > 1 &&
           (percentage->unit || percentage->value >= fraction->value * 10) && is_share(percentage);
}

// By way of a whole number, so that 0.761 and 76.1 come out equal to the last bit.
double accuracy_on_scale(const Accuracy *accuracy, const Accuracy *like) {
    return is_fraction_beside(accuracy, like)   ? round(accuracy->value * 1e11) / 1e9
           : is_fraction_beside(like, accuracy) ? round(accuracy->value * 1e9) / 1e11
                                                : accuracy->value;
}

double accuracy_as_percentage(const Accuracy *accuracy) {
    return is_share(accuracy) ? accuracy_on_scale(accuracy, &(Accuracy){.unit = "%", .value = 100})
                              : (double)NAN;
}

double accuracy_loss(const Accuracy *before, const Accuracy *after) {
    double move = accuracy_on_scale(after, before) - before->value;
    int direction = after->direction ? after->direction : accuracy_direction(before);
    return move == 0 ? 0 : (direction ? -direction * move : fabs(move)) / fabs(before->value);
}

bool accuracy_is_borrowed(const Accuracy *accuracy, const Report *report) {
    return accuracy->device && !devices_same(accuracy->device, report->config.device);
}

Label format_accuracy(const Accuracy *accuracy) {
    return label_printf(accuracy->value == round(accuracy->value) ? "%.1f%s" : "%.6g%s",
                        accuracy->value, text_same(accuracy->unit, "%") ? "%" : "");
}

const char *accuracy_name(const Accuracy *accuracy) {
    return accuracy->unit && strlen(accuracy->unit) > strlen("dB") ? accuracy->unit
                                                                   : accuracy->metric;
}

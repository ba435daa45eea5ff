#include "audio/audio.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

enum { CHANNELS = 48 };

#define FAINTEST 0.025f

typedef struct Channel {
    ALuint source;
    int tag;
    float loudness; ///< Where the listener was when it began.
} Channel;

struct Audio {
    ALCdevice *device;
    ALCcontext *context;
    const Recipe *recipes;
    int count;
    Channel channels[CHANNELS];
    Vec3 ear;
    ALuint buffers[];
};

static bool load_sounds(Audio *audio, FrayError *error) {
    Samples samples = {0};
    bool rendered = true;
    alGenBuffers(audio->count, audio->buffers);
    for (int i = 0; i < audio->count && (rendered = synth_render(&audio->recipes[i], &samples)); i++)
        alBufferData(audio->buffers[i], AL_FORMAT_MONO16, samples.items, (ALsizei)(samples.count * sizeof(int16_t)),
                     SAMPLE_HZ);
    fray_list_free(&samples);
    for (int i = 0; i < CHANNELS; i++)
        alGenSources(1, &audio->channels[i].source);
    return rendered || fray_fail_memory(error);
}

Audio *audio_open(AudioOutput output, const Recipe *recipes, int count, FrayError *error) {
    static const ALCint in_memory[] = {
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT, ALC_SHORT_SOFT, ALC_FREQUENCY, SAMPLE_HZ, 0};
    Audio *audio = fray_allocate(1, sizeof(Audio) + (size_t)count * sizeof(ALuint), error);
    if (!audio)
        return NULL;
    audio->recipes = recipes;
    audio->count = count;
    audio->device = output == AUDIO_MEMORY ? alcLoopbackOpenDeviceSOFT(NULL) : alcOpenDevice(NULL);
    audio->context = audio->device ? alcCreateContext(audio->device, output == AUDIO_MEMORY ? in_memory : NULL) : NULL;
    if (!audio->context || !alcMakeContextCurrent(audio->context))
        fray_fail(error, "no sound device could be opened");
    else if (load_sounds(audio, error))
        return audio;
    audio_close(audio);
    return NULL;
}

void audio_close(Audio *audio) {
    if (!audio)
        return;
    if (audio->context) {
        for (int i = 0; i < CHANNELS; i++)
            alDeleteSources(1, &audio->channels[i].source);
        alDeleteBuffers(audio->count, audio->buffers);
        alcMakeContextCurrent(NULL);
        alcDestroyContext(audio->context);
    }
    if (audio->device)
        alcCloseDevice(audio->device);
    free(audio);
}

void audio_set_volume(Audio *audio, float volume) {
    if (audio)
        alListenerf(AL_GAIN, volume * volume); // Nearer to how loudness is heard.
}

void audio_listen(Audio *audio, Vec3 position, float yaw, float pitch) {
    if (!audio)
        return;
    Vec3 ahead = v3_from_angles(yaw, pitch), up = v3_from_angles(yaw, pitch + PI / 2);
    audio->ear = position;
    alListener3f(AL_POSITION, position.x, position.y, position.z);
    alListenerfv(AL_ORIENTATION, (ALfloat[]){ahead.x, ahead.y, ahead.z, up.x, up.y, up.z});
}

static Channel *find_channel(Audio *audio, float loudness) {
    Channel *faintest = audio->channels;
    for (Channel *channel = audio->channels; channel < audio->channels + CHANNELS; channel++) {
        ALint state;
        alGetSourcei(channel->source, AL_SOURCE_STATE, &state);
        if (state != AL_PLAYING)
            return channel;
        faintest = channel->loudness < faintest->loudness ? channel : faintest;
    }
    return faintest->loudness < loudness ? faintest : NULL;
}

void audio_play(Audio *audio, Cue cue) {
    if (!audio)
        return;
    float loud_m = audio->recipes[cue.sound].loud_m, gain = cue.gain > 0 ? cue.gain : 1;
    float loudness = cue.position ? gain * loud_m / max_float(v3_distance(*cue.position, audio->ear), loud_m) : 1;
    Channel *channel = loudness >= FAINTEST ? find_channel(audio, loudness) : NULL;
    if (!channel)
        return;
    channel->tag = cue.tag;
    channel->loudness = loudness;
    ALuint source = channel->source;
    Vec3 at = cue.position ? *cue.position : v3(0, 0, 0);
    alSourceStop(source);
    alSourcei(source, AL_BUFFER, (ALint)audio->buffers[cue.sound]);
    alSourcei(source, AL_SOURCE_RELATIVE, !cue.position);
    alSource3f(source, AL_POSITION, at.x, at.y, at.z);
    alSourcef(source, AL_REFERENCE_DISTANCE, loud_m);
    alSourcef(source, AL_GAIN, gain);
    alSourcef(source, AL_PITCH, cue.pitch > 0 ? cue.pitch : 1);
    alSourcePlay(source);
}

void audio_stop(Audio *audio, int tag) {
    for (int i = 0; audio && i < CHANNELS; i++)
        if (tag == 0 || audio->channels[i].tag == tag)
            alSourceStop(audio->channels[i].source);
}

void audio_render(Audio *audio, int16_t *pairs, int count) {
    if (audio)
        alcRenderSamplesSOFT(audio->device, pairs, count);
}

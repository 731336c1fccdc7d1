"""A body on a language model. Type a line and she answers; type while she speaks and she stops.

    pip install torch transformers
    python examples/language_model.py [MODEL]

MODEL is a chat model's name on Hugging Face, or a folder. The default needs no key and downloads 0.7 GB once.
For any other source of tokens, give `main` a function from the messages to an iterator of strings:

    def reply(messages):
        for chunk in client.chat.completions.create(model="...", messages=messages, stream=True):
            yield chunk.choices[0].delta.content or ""
"""

import asyncio
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import ecakit

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
PROMPT = "You are Ada, a friendly guide. You are speaking aloud, so answer in two or three short sentences."
REMEMBERED = 12  # Messages. A small model gets slow and loses its way with more.


def local_model(name):
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer, TextIteratorStreamer

    torch.set_num_threads(max(1, (os.cpu_count() or 1) // 2))  # The rest are for the voice and the picture.
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    writer = ThreadPoolExecutor(1)

    def reply(messages):
        prompt = tokenizer.apply_chat_template(
            messages, add_generation_prompt=True, return_tensors="pt", return_dict=True
        )
        words = TextIteratorStreamer(tokenizer, skip_prompt=True, skip_special_tokens=True)
        unwanted = threading.Event()
        options = {"max_new_tokens": 200, "do_sample": True, "temperature": 0.5, "streamer": words}
        writing = writer.submit(
            model.generate, **prompt, **options, stopping_criteria=[lambda *_, **__: unwanted.is_set()]
        )
        writing.add_done_callback(lambda _: words.end())  # Also if it fails.
        try:
            yield from words
            writing.result()
        finally:
            unwanted.set()

    return reply


async def in_background(tokens):
    """Waits for each token in a thread, so the frames go on. When the answer is cut short, so is the iterator."""
    tokens, loop, thread = iter(tokens), asyncio.get_running_loop(), ThreadPoolExecutor(1)
    try:
        while (token := await loop.run_in_executor(thread, next, tokens, None)) is not None:
            yield token
    finally:
        if hasattr(tokens, "close"):
            thread.submit(tokens.close)
        thread.shutdown(wait=False)


async def converse(live, reply, lines):
    """Answers each line of the queue, until a None."""
    history = []
    live.set_state("listening")
    line = await lines.get()
    while line is not None:
        if not line.strip():
            line = await lines.get()
            continue
        history.append({"role": "user", "content": line.strip()})
        live.set_state("thinking")
        messages = [{"role": "system", "content": PROMPT}, *history[-REMEMBERED - 1 :]]
        answer = asyncio.create_task(live.say(in_background(reply(messages))))
        typed = asyncio.create_task(lines.get())
        await asyncio.wait([answer, typed], return_when=asyncio.FIRST_COMPLETED)
        if typed.done() and typed.result() is not None:
            live.interrupt()
        result = await answer
        print(f"Ada: {result.spoken}{'' if result.status == 'DONE' else ' ...'}", flush=True)
        for warning in result.warnings:
            print(f"warning: {warning}", file=sys.stderr)
        # The model is told what was heard, not what it had written.
        history.append({"role": "assistant", "content": result.spoken})
        live.set_state("listening")
        line = await typed


def keyboard():
    """A queue of the typed lines, with None after the last."""
    lines, loop = asyncio.Queue(), asyncio.get_running_loop()

    def read():
        for line in sys.stdin:
            loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    return lines


async def main(reply):
    async with ecakit.Live(translator="auto", camera="bust") as live:
        print("Type to Ada. Enter interrupts her, and Ctrl-C ends.", flush=True)
        tasks = [asyncio.create_task(each) for each in (converse(live, reply, keyboard()), live.wait_closed())]
        (ended, *_), others = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in others:
            task.cancel()
        await ended


if __name__ == "__main__":
    try:
        model = local_model(sys.argv[1] if sys.argv[1:] else MODEL)
    except ImportError as error:
        sys.exit(f"{error}; this example needs: pip install torch transformers")
    except (OSError, ValueError) as error:
        sys.exit(f"the model cannot be loaded: {error}")
    try:
        asyncio.run(main(model))
    except KeyboardInterrupt:
        pass
    except ecakit.EcakitError as error:
        sys.exit(str(error))

/** Offers the phone's own time zone, and makes the stop link in a mail a single click. */

const zones = document.querySelector("select[data-own-zone]");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones instanceof HTMLSelectElement && [...zones.options].some(({ value }) => value === own)) {
  zones.value = own;
}

const stopping = document.getElementById("stop-mail");
if (stopping instanceof HTMLFormElement) stopping.submit();

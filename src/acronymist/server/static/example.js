export const EXAMPLE = `# Sleep and the heart in shift workers

Low HRV predicts fatigue. We recorded an electrocardiogram (ECG) from 48 nurses on day and night shifts, and derived heart rate variability (HRV) from it. Sleep was staged as REM (rapid eye movement) or deep sleep, and rated with the Pittsburgh Sleep Quality Index, or PSQI for short. Systolic (SBP) and diastolic blood pressure (DBP) were taken on waking.

HRV was lower after night shifts, most of all in REM sleep. Nurses with a high PSQI had a higher SBP, but the same DBP and body mass index (BMI). Six nurses had signs of OSA and snored. Those with OSA woke more often, and their ECGs were harder to read.

We conclude that night work lowers heart rate variability, and that an ECG worn at home is enough to show it.
`;
